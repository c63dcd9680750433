import { basename, dirname, join } from 'node:path';
import { keyOf } from '../../system/files.ts';
import { readAllowed } from '../../ingest/redact/allowed.ts';
import { createRedactor, type Redactor } from '../../ingest/redact/index.ts';
import { refuseNonStore } from '../store/layout.ts';
import { findSettingsFile, loadSettings } from './settings-file.ts';
import type { Settings } from './settings.ts';

/** A store with its settings and cache. Plain data, so that it can be sent to a worker. */
export interface Workspace {
  storeDir: string;
  notesDir: string;
  /** Can be deleted at any time. */
  cacheDir: string;
  settings: Settings;
  settingsFile?: string;
  /** Fingerprints of the values that the user said are no secrets. */
  allowed: string[];
  demo: boolean;
}

export interface WorkspaceOptions {
  storeDir: string;
  settingsFile?: string;
  /** Where else to look for settings when there are none beside the store. */
  folders?: string[];
}

export const CACHE_FOLDER = '.sessionbook';

export async function openWorkspace({
  storeDir,
  folders = [],
  ...options
}: WorkspaceOptions): Promise<Workspace> {
  refuseNonStore(storeDir);
  const settingsFile = options.settingsFile ?? findSettingsFile([dirname(storeDir), ...folders]);
  return {
    storeDir,
    notesDir: join(storeDir, 'notes'),
    cacheDir: join(dirname(storeDir), CACHE_FOLDER, basename(storeDir)),
    settings: await loadSettings(settingsFile),
    settingsFile,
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
    latest = { key, redactor: createRedactor(workspace.settings.redact, workspace.allowed) };
  return latest.redactor;
}
