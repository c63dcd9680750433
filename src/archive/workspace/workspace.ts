import { basename, dirname, join } from 'node:path';
import { keyOf } from '../../system/files.ts';
import { readAllowed } from '../../ingest/redact/allowed.ts';
import { createRedactor } from '../../ingest/redact/index.ts';
import { refuseNonStore } from '../store/layout.ts';
import { isWritable, realPath } from '../../system/paths.ts';
import { keepingProjectsApart, type ProjectRedactor } from '../projects/masked-names.ts';
import { loadSettings } from './layers.ts';
import { loadPersonalSettings, type Membership, membershipOf } from './personal.ts';
import { personalKey, type PrivateMasks } from './private-masks.ts';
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
  /** Set if the personal settings mask anything. */
  privateMasks?: PrivateMasks;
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
  const { words, patterns } = personal.redact;
  const withoutOwnMasks = { ...personal, redact: { ...personal.redact, words: [], patterns: [] } };
  const privateMasks =
    words.length + patterns.length > 0
      ? { key: personalKey(), shared: (await loadSettings({ team, extra }, withoutOwnMasks)).redact }
      : undefined;
  return {
    storeDir,
    notesDir: join(storeDir, 'notes'),
    cacheDir: cacheDirOf(storeDir),
    settings: await loadSettings({ team, extra }, personal),
    settingsFile: team ?? extra,
    membership: membershipOf(personal, storeDir),
    allowed: readAllowed(storeDir),
    privateMasks,
    demo: false,
  };
}

/** Changes with the redaction rules. */
export const rulesKey = ({ settings, allowed, privateMasks }: Workspace): string =>
  keyOf(settings.redact, allowed, privateMasks);

let latest: { key: string; redactor: ProjectRedactor } | undefined;

export function redactorOf(workspace: Workspace): ProjectRedactor {
  const key = rulesKey(workspace);
  if (latest?.key !== key)
    latest = {
      key,
      redactor: keepingProjectsApart(
        createRedactor(workspace.settings.redact, workspace.allowed),
        workspace.privateMasks,
      ),
    };
  return latest.redactor;
}
