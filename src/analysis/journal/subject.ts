import { filePath } from '../file-path.ts';
import { changesOf } from '../../model/changes.ts';
import { oneLine } from '../../model/conversation.ts';
import { planTitle } from './decisions.ts';
import type { Deed } from './work.ts';

const SUBJECT_LENGTH = 160;

/** What a call was about, in one line: its command, its files or its address. */
export const subjectOf = (deed: Pick<Deed, 'call' | 'session'>): string =>
  oneLine(fullSubject(deed) || deed.call.tool, SUBJECT_LENGTH);

function fullSubject({ call: { card, tool }, session }: Pick<Deed, 'call' | 'session'>): string | undefined {
  switch (card.kind) {
    case 'shell':
      return card.command;
    case 'edit':
    case 'write':
      return changesOf(card)
        .map(({ path }) => filePath(path, session))
        .join(', ');
    case 'read':
      return filePath(card.path, session);
    case 'search':
      return card.pattern || card.path;
    case 'web':
      return card.url ?? card.query;
    case 'plan':
      return planTitle(card.plan);
    case 'delegate':
    case 'script':
      return card.description;
    case 'generic':
      return card.target && `${tool} ${card.target}`;
    case 'todo':
    case 'question':
      return undefined;
    default:
      return card satisfies never;
  }
}
