// How many bytes a task will read.
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { sumOf } from '../../model/sum.ts';
import type { Family } from '../catalog/catalog.ts';
import { sessionSize } from '../store/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const sizeOfLogs = (_: Workspace, { group }: { group: LogGroup }): number =>
  sumOf(group.files, ({ size }) => size);

export const sizeOfFile = ({ storeDir }: Workspace, { file }: { file: string }): number =>
  sessionSize(storeDir, file);

export const sizeOfFamily = (workspace: Workspace, { family }: { family: Family }): number =>
  sumOf(
    family.members.flatMap(({ copies }) => copies),
    (copy) => sizeOfFile(workspace, copy),
  );
