// Lays one settings file over another. A later one may change the look, but can only add to the rules.
import { dirname, resolve } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { mapFiles } from '../components/settings.ts';
import type { PersonalSettings } from './personal.ts';
import { readSettingsFile } from './settings-file.ts';
import { type Settings, settingsSchema } from './settings.ts';

type Layer = Record<string, unknown>;

const isLayer = (value: unknown): value is Layer => typeof value === 'object' && value !== null;

/** Lists add up, encryption stays on, and of two limits in time the narrower holds. */
function combine(lower: unknown, upper: unknown, key?: string): unknown {
  if (lower === undefined || upper === undefined) return upper ?? lower;
  if (Array.isArray(lower) && Array.isArray(upper)) return [...new Set([...lower, ...upper])];
  if (key === 'encrypt') return lower || upper;
  if (key === 'before' || key === 'after') return [lower, upper].sort()[key === 'before' ? 1 : 0];
  if (!isLayer(lower) || !isLayer(upper)) return upper;
  const keys = Object.keys({ ...lower, ...upper });
  return Object.fromEntries(keys.map((each) => [each, combine(lower[each], upper[each], each)]));
}

/** The files that a layer names are relative to it. */
async function readLayer(file: string | undefined): Promise<Layer> {
  if (!file) return {};
  const layer = { ...(await readSettingsFile(file, settingsSchema)) };
  for (const key of ['logo', 'stylesheet'] as const) layer[key] &&= resolve(dirname(file), layer[key]);
  layer.components &&= mapFiles(layer.components, (path) => resolve(dirname(file), path));
  return layer;
}

/** `team` is the archive's own file, and `extra` the one that `--config` names. */
export async function loadSettings(
  files: { team?: string; extra?: string },
  { exclude, redact, sync }: PersonalSettings,
): Promise<Settings> {
  const team = await readLayer(files.team);
  const extra = files.extra === files.team ? {} : await readLayer(files.extra);
  const settings = settingsSchema.parse(combine(combine(team, extra), { exclude, redact }));
  settings.sync.quietMinutes = Math.max(settings.sync.quietMinutes, sync.quietMinutes ?? 0);
  if (files.team && settings.redact.allow.length > settingsSchema.parse(team).redact.allow.length)
    throw new UserError(
      `redact.allow in ${files.extra} would unmask what the archive's own settings mask. Move those values to ${files.team}.`,
    );
  return settings;
}
