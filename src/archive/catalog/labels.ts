// The store's labels as every output shows them.
import { join } from 'node:path';
import {
  type Label,
  labelAfter,
  type LabelChange,
  listLabelFiles,
  mapWords,
  readChange,
} from '../store/labels.ts';
import { idOfFile } from '../store/layout.ts';
import type { Job } from '../threads/job.ts';
import { redactorOf } from '../workspace/workspace.ts';

/** By session id, under today's redaction rules. */
export function readLabels({ workspace, reporter }: Job): Map<string, Label> {
  const { storeDir } = workspace;
  const read = (file: string): LabelChange | [] => {
    const change = readChange(storeDir, file);
    if (change) return mapWords(change, redactorOf(workspace).redactText);
    const message = 'Left out, because it is no label. Restore the file from git, or delete it.';
    reporter.problem({ severity: 'damage', file: join(storeDir, file), message });
    return [];
  };
  const bySession = Map.groupBy(listLabelFiles(storeDir), idOfFile);
  return new Map([...bySession].map(([id, files]) => [id, labelAfter(files.flatMap(read))]));
}
