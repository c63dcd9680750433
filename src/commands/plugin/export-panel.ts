// What the header button's panel asks for.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { fulfil, type Order } from '../../analysis/export/order.ts';
import { contentsOf, outlookOf } from '../../analysis/export/outlook.ts';
import { reviewRequest } from '../../analysis/export/review.ts';
import { keyOf, stampOf } from '../../system/files.ts';
import type { ExportRequest, PanelApi } from '../../ui/plugin/protocol.ts';
import { saveInWorkspace } from './folder.ts';
import { type LiveSession, type LiveSessions, sourceOf } from './live-sessions.ts';
import { fingerprintsOf, isSecret, maskedValues } from './masks.ts';
import { checked, orderSchema, type PluginSettings, remember, remembered } from './settings.ts';

const requestSchema = z.object({ order: orderSchema, unticked: z.array(z.string()) });

export function exportPanel(
  sessions: LiveSessions,
  settings: () => PluginSettings,
): Pick<PanelApi, 'rememberedOrder' | 'preview' | 'save' | 'bundle'> {
  /** The masked values that the user has saved an export with, and left ticked. */
  const accepted = new Set<string>();
  /** By content, so that opening the panel twice leaves one file. */
  const written = new Map<string, { path: string; stamp: string }>();

  /** The session with every mask, and as the user's ticks leave it. */
  async function open(
    id: string,
    request: ExportRequest,
  ): Promise<{ order: Order; masked: LiveSession; chosen: LiveSession }> {
    const { order, unticked } = checked(requestSchema, request, 'These choices cannot be exported:');
    const masked = await sessions.open(id);
    const allowed = fingerprintsOf(masked, unticked);
    return { order, masked, chosen: allowed.length > 0 ? await sessions.open(id, allowed) : masked };
  }

  return {
    rememberedOrder: async () => ({ content: 'full', format: settings().format, ...remembered().order }),

    async preview(id, request) {
      const { order, masked, chosen } = await open(id, request);
      const values = maskedValues(masked, order);
      return {
        contents: contentsOf(chosen.tree),
        outlook: await outlookOf(sourceOf(chosen, true), order),
        masked: values,
        hasNewMasks: values.some((value) => isSecret(value) && !accepted.has(value.id)),
      };
    },

    async bundle(id, request) {
      const { order, chosen } = await open(id, request);
      return fulfil(sourceOf(chosen), order);
    },

    async save(id, request) {
      const { order, masked, chosen } = await open(id, request);
      const [bundle, folder] = [await fulfil(sourceOf(chosen), order), await sessions.folderOf(id)];
      const key = keyOf(folder, bundle);
      const before = written.get(key);
      const isStillThere = before && existsSync(before.path) && stampOf(before.path) === before.stamp;
      const path = isStillThere ? before.path : saveInWorkspace(folder, settings(), bundle);
      written.set(key, { path, stamp: stampOf(path) });
      for (const value of maskedValues(masked, order))
        accepted[request.unticked.includes(value.id) ? 'delete' : 'add'](value.id);
      const { content } = order;
      if (content === 'review') return { path, prompt: reviewRequest(path) };
      if (content !== 'handoff') remember({ order: { ...order, content } });
      return { path };
    },
  };
}
