// The work that can run in a thread. Inputs and results are plain data.
import { inspectStored } from '../../archive/catalog/inspect.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { prepareGroup } from '../../archive/import/prepare-group.ts';
import { processFamily } from './process-family.ts';
import { bundleFamily } from '../../archive/search-index/bundle.ts';

const TASKS = {
  inspect: (workspace: Workspace, { file }: { file: string }) => inspectStored(workspace, file),
  prepareGroup,
  processFamily,
  bundleFamily,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export default function runTask({
  name,
  workspace,
  input,
}: {
  name: TaskName;
  workspace: Workspace;
  input: unknown;
}): unknown {
  return TASKS[name](workspace, input as never);
}
