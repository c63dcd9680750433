// The card for a call, from its arguments alone.
import * as make from '../card-makers.ts';
import { questionCard } from '../cards.ts';
import { asArray, asString } from '../json.ts';

const FILE_TOOLS: Record<string, make.CardMaker> = {
  view: ({ path, view_range }) => make.read('path')({ path, offset: asArray(view_range)[0] }),
  create: make.write('path', 'file_text'),
  edit: make.edit('path', 'old_str', 'new_str'),
  str_replace: make.edit('path', 'old_str', 'new_str'),
  insert: make.edit('path', 'old_str', 'new_str'),
};

const fileCard = make.cardsFrom(FILE_TOOLS);

const search: make.CardMaker = (input) => make.search({ path: [input.paths].flat()[0], ...input });

export const cardOf = make.cardsFrom({
  ...FILE_TOOLS,
  // In older versions they are one tool.
  str_replace_editor: make.needing('command', fileCard),
  apply_patch: make.patch,
  bash: make.shell(),
  powershell: make.shell(),
  glob: search,
  grep: search,
  rg: search,
  web_search: make.webSearch,
  web_fetch: make.webFetch,
  task: make.delegate('agent_type'),
  ask_user: ({ question, message, choices }) =>
    questionCard({ questions: [{ question: question ?? message, options: choices }] }),
  exit_plan_mode: ({ summary }) => ({ kind: 'plan', plan: asString(summary) ?? '' }),
  update_todo: make.needing('todos', (checklist) => ({
    kind: 'todo',
    items: Array.from(checklist.matchAll(/^[ \t]*[-*] \[(.)\] (.+)/gm), ([, mark, text]) => ({
      text: text!,
      status: mark!.toLowerCase() === 'x' ? 'done' : 'pending',
    })),
  })),
});
