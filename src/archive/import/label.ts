// Gives a session a title and tags, or takes them off.
import { oneLine } from '../../model/conversation.ts';
import { UserError } from '../../model/errors.ts';
import { MASK_START } from '../../model/mask.ts';
import { type Archive, findIn } from '../catalog/archive.ts';
import {
  type Label,
  labelAfter,
  type LabelChange,
  labelFile,
  listLabelFiles,
  mapWords,
  readChange,
  writeChange,
} from '../store/labels.ts';
import { idOfFile } from '../store/layout.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';

export interface LabelRequest {
  /** An empty one takes the title off. */
  title?: string;
  tag?: string[];
  untag?: string[];
}

const LONGEST = { title: 180, tag: 60 };

function cleaned(workspace: Workspace, kind: keyof typeof LONGEST, typed: string): string {
  const text = redactorOf(workspace).redactText(typed.normalize('NFC'));
  if (text.length > LONGEST[kind])
    throw new UserError(`A ${kind} may have ${LONGEST[kind]} characters at most.`);
  return oneLine(text, LONGEST[kind]);
}

function tagsIn(workspace: Workspace, typed: string[] = []): string[] {
  const tags = typed
    .flatMap((each) => each.split(','))
    .map((each) => {
      const tag = cleaned(workspace, 'tag', each).replace(/^#/, '');
      if (!/^[^"“”]+$/.test(tag)) throw new UserError('A tag cannot be empty or hold a double quote.');
      return tag.includes(MASK_START) ? tag : tag.toLowerCase();
    });
  return [...new Set(tags)];
}

/** Writes nothing unless something changes. Only while holding the store's lock. */
export function labelSession(
  archive: Archive,
  reference: string,
  request: LabelRequest,
): Label & { id: string } {
  const { workspace } = archive;
  const { storeDir } = workspace;
  const { id } = findIn(archive, reference).member;
  const changes = listLabelFiles(storeDir)
    .flatMap((file) => (idOfFile(file) === id && readChange(storeDir, file)) || [])
    .map((change) => mapWords(change, redactorOf(workspace).redactText));
  const before = labelAfter(changes);
  const [tag, untag] = [tagsIn(workspace, request.tag), tagsIn(workspace, request.untag)];
  const absent = untag.find((each) => !before.tags?.includes(each));
  if (absent)
    throw new UserError(
      `Session ${id} has no tag ${JSON.stringify(absent)}. Its tags: ${before.tags?.join(', ') ?? 'none'}.`,
    );
  const change: LabelChange = {
    // Later than all that it knows of, even where a teammate's clock is ahead.
    at: Math.max(Date.now(), ...changes.map(({ at }) => at + 1)),
    title: request.title === undefined ? undefined : cleaned(workspace, 'title', request.title) || null,
    tag: tag.length > 0 ? tag : undefined,
    untag: untag.length > 0 ? untag : undefined,
  };
  const after = labelAfter([...changes, change]);
  if (JSON.stringify(after) !== JSON.stringify(before)) writeChange(storeDir, labelFile(id, change), change);
  return { id, ...after };
}

export const describeLabel = ({ id, title, tags }: Label & { id: string }): string =>
  [
    `Session  ${id}`,
    `Title    ${title ?? '(from the log)'}`,
    `Tags     ${tags?.join(', ') ?? '(none)'}`,
  ].join('\n');

/** The label files that today's rules would change, each with what it would then hold. */
export const labelsBehindRules = (workspace: Workspace): { file: string; masked: LabelChange }[] =>
  listLabelFiles(workspace.storeDir).flatMap((file) => {
    const change = readChange(workspace.storeDir, file);
    const masked = change && mapWords(change, redactorOf(workspace).redactText);
    return masked && JSON.stringify(masked) !== JSON.stringify(change) ? { file, masked } : [];
  });
