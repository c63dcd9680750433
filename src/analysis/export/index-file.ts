// INDEX.md, which lists the files of an export with subagents.
import type { ListItem } from 'mdast';
import { countSession } from '../../model/stats.ts';
import { heading, item, joined, link, list, markdown, paragraph } from './compose.ts';
import { counted } from './formats/journal.ts';
import type { Selection } from './select.ts';

export function writeIndex(root: Selection, pathOf: (selection: Selection) => string): string {
  function entry(selection: Selection, origin?: { anchor: string }): ListItem {
    const { session, children, origins } = selection;
    const { turns, steps, reasoningBlocks, toolCalls } = countSession(session);
    const facts = joined(' · ', [
      [link(pathOf(selection), pathOf(selection)), ': ', session.title],
      origin && `started at ${origin.anchor}`,
      counted(turns, 'turn'),
      counted(steps, 'step'),
      counted(reasoningBlocks, 'reasoning block'),
      counted(toolCalls, 'tool call'),
    ]);
    return item(facts, list(children.map((child) => entry(child, origins.get(child.session.id)))));
  }
  return markdown(
    heading(1, root.session.title),
    paragraph(
      'A session and its subagents, one file each. Each subagent is listed under the session that started it.',
    ),
    list([entry(root)]),
  );
}
