import { basename, dirname, join } from 'node:path';
import { keyOf } from '../../system/files.ts';
import { readAllowed } from '../../ingest/redact/allowed.ts';
import { createRedactor, type Redactor } from '../../ingest/redact/index.ts';
import { refuseNonStore } from '../store/layout.ts';
import { isWritable, realPath } from '../../system/paths.ts';
import { keepingProjectsApart } from '../projects/masked-names.ts';
import { loadSettings } from './layers.ts';
import { loadPersonalSettings, type Membership, membershipOf } from './personal.ts';
import { findSettingsFile } from './settings-file.ts';
import { cacheFolder } from './user-folders.ts';
import type { Settings } from './settings.ts';

/** A store with its settings and cache. Plain data, so that it can be sent to a worker. */
export interface Workspace {
  storeDir: string;
  notesDir: string;
  /** Can be deleted at any time. */
  cacheDir: string;
  /** The team's, with what `--config` and the personal settings add. */
  settings: Settings;
  /** The archive's own, or else the one that `--config` names. */
  settingsFile?: string;
  membership: Membership;
  /** The code checkout that the command was typed in, if it found the archive by having joined it. */
  checkout?: string;
  /** Fingerprints of the values that the user said are no secrets. */
  allowed: string[];
  demo: boolean;
}

export interface WorkspaceOptions {
  storeDir: string;
  /** Is laid over the archive's own settings. */
  settingsFile?: string;
  /** Where else to look for settings when there are none beside the store. */
  folders?: string[];
}

export const CACHE_FOLDER = '.sessionbook';

/** Beside the store, or in the user's own cache where the checkout is read-only. */
function cacheDirOf(storeDir: string): string {
  const store = realPath(storeDir);
  const beside = join(dirname(store), CACHE_FOLDER, basename(store));
  return isWritable(beside) ? beside : join(cacheFolder(), 'stores', keyOf(store));
}

export async function openWorkspace({
  storeDir,
  folders = [],
  settingsFile: extra,
}: WorkspaceOptions): Promise<Workspace> {
  refuseNonStore(storeDir);
  const team = findSettingsFile([dirname(storeDir), ...folders]);
  const personal = await loadPersonalSettings();
  return {
    storeDir,
    notesDir: join(storeDir, 'notes'),
    cacheDir: cacheDirOf(storeDir),
    settings: await loadSettings({ team, extra }, personal),
    settingsFile: team ?? extra,
    membership: membershipOf(personal, storeDir),
    allowed: readAllowed(storeDir),
    demo: false,
  };
}

/** Changes with the redaction rules. */
export const rulesKey = ({ settings, allowed }: Workspace): string => keyOf(settings.redact, allowed);

let latest: { key: string; redactor: Redactor } | undefined;

export function redactorOf(workspace: Workspace): Redactor {
  const key = rulesKey(workspace);
  if (latest?.key !== key)
    latest = {
      key,
      redactor: keepingProjectsApart(createRedactor(workspace.settings.redact, workspace.allowed)),
    };
  return latest.redactor;
}
