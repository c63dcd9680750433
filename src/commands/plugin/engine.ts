import { UserError } from '../../model/errors.ts';
import type { PanelApi } from '../../ui/plugin/protocol.ts';
import { runBook } from './book.ts';
import type { Engine, Harness } from './contract.ts';
import { exportPanel } from './export-panel.ts';
import { journalPanel } from './journal-panel.ts';
import { LiveSessions } from './live-sessions.ts';
import { type PluginSettings, parsePluginSettings } from './settings.ts';
import { offerOf, runTool } from './tools.ts';

/** `config` is the plugin's row in DSH's settings. A mistake in it fails the calls that need it, with its cause. */
export function createEngine(harness: Harness, config: unknown): Engine {
  const sessions = new LiveSessions(harness);
  const settings = (): PluginSettings => parsePluginSettings(config);
  const panel: PanelApi = { ...exportPanel(sessions, settings), ...journalPanel(sessions, harness) };
  return {
    offer: offerOf,
    command: async (session, typed) => runBook(sessions, settings(), session, typed),
    tool: async (session, name, given) => runTool(sessions, settings(), { session, name, given }),
    async panel(method, args) {
      if (!Object.hasOwn(panel, method)) throw new UserError('Sessionbook was updated. Reload the page.');
      return Reflect.apply(panel[method as keyof PanelApi], panel, args);
    },
  };
}
