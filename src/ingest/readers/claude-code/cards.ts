// The card for a call, from its arguments alone.
import * as make from '../card-makers.ts';
import { questionCard } from '../cards.ts';
import { asObjects, asString } from '../json.ts';

export const cardOf = make.cardsFrom({
  Bash: make.shell(),
  PowerShell: make.shell(),
  Monitor: make.shell(),
  Read: make.read('file_path'),
  Edit: make.edit('file_path', 'old_string', 'new_string'),
  MultiEdit: make.needing('file_path', (path, { edits }) =>
    make.editCard(
      path,
      asObjects(edits).map((edit) => [edit.old_string, edit.new_string]),
    ),
  ),
  NotebookEdit: make.edit('notebook_path', 'old_source', 'new_source'),
  Write: make.write('file_path'),
  Glob: make.search,
  Grep: make.search,
  LS: make.list,
  WebSearch: make.webSearch,
  web_search: make.webSearch,
  WebFetch: make.webFetch,
  web_fetch: make.webFetch,
  TodoWrite: make.todos('content'),
  ExitPlanMode: ({ plan }) => ({ kind: 'plan', plan: asString(plan) ?? '' }),
  exit_plan_mode: make.needing('plan', (plan) => ({ kind: 'plan', plan })),
  AskUserQuestion: questionCard,
  Task: make.delegate('subagent_type', 'resume'),
  Agent: make.delegate('subagent_type', 'resume'),
  Workflow: make.script('script'),
});
