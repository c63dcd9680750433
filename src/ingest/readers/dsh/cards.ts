// From DSH's tools to cards.
import type { CardOf } from '../../../model/card.ts';
import { genericCard, questionCard, todoCard } from '../cards.ts';
import { asNumber, asObject, asObjects, asString, asStrings, flag, nonEmpty, parseJson } from '../json.ts';
import type { JsonObject } from '../json.ts';
import {
  describeEdit,
  describeEditor,
  describePatch,
  describeRead,
  describeSearch,
  describeWrite,
} from './file-cards.ts';
import { describeJobKill, describeJobOutput, describeShell, describeTerminalInput } from './shell.ts';
import type { Described, Describer, ToolUse } from './tool.ts';

const describeWebSearch: Describer = ({ args, meta }) => ({
  card: {
    kind: 'web',
    query: nonEmpty(asStrings(args.queries))?.join('\n') ?? asString(args.query),
    results: nonEmpty(
      asObjects(meta.sources).flatMap(({ url, title, snippet }) =>
        typeof url === 'string' ? { url, title: asString(title), snippet: asString(snippet) } : [],
      ),
    ),
  },
});

const describeWebFetch: Describer = ({ args, meta, text }) => ({
  card: { kind: 'web', url: asString(args.url), statusCode: asNumber(meta.statusCode) },
  output: meta.statusCode === undefined ? text : text?.replace(/^Fetched \S+ \(HTTP \d+\)\n+/, ''),
  truncated: flag(meta.truncated),
});

const describeTodos: Describer = ({ args }) =>
  Array.isArray(args.todos) ? { card: todoCard(args.todos, 'content') } : undefined;

export function answeredQuestions(args: JsonObject, replies: unknown): CardOf<'question'> {
  const replyTo = new Map(asObjects(replies).map((reply) => [reply.id, reply]));
  const card = questionCard(args);
  for (const [index, { id }] of asObjects(args.questions).entries()) {
    const { selected, custom } = asObject(replyTo.get(id));
    card.questions[index]!.answers = nonEmpty(asStrings([selected, custom].flat()).filter(Boolean));
  }
  return card;
}

const describeQuestions: Describer = ({ args, text }) => {
  const { answers, pending } = asObject(parseJson(text ?? '{}'));
  const card = answeredQuestions(args, answers);
  if (card.questions.length === 0) return undefined;
  return { card, output: pending || asObjects(answers).length > 0 ? '' : text };
};

const describePlan: Describer = ({ args, text }) =>
  typeof args.plan === 'string'
    ? { card: { kind: 'plan', plan: args.plan, approved: text === undefined ? undefined : true } }
    : undefined;

const describeDelegation: Describer = ({ args, text }) => ({
  card: {
    kind: 'delegate',
    description: asString(args.description) ?? asString(args.name),
    prompt: asString(args.prompt),
    background: flag(args.run_in_background === true || /^started (background )?subagent /.test(text ?? '')),
  },
});

const describeMessage: Describer = ({ args }) => ({
  card: { kind: 'delegate', prompt: asString(args.message), followUp: true },
});

const describeScript =
  (field: string, language: string): Describer =>
  ({ args }) => {
    const code = asString(args[field]);
    const description = asString(args.description) ?? asString(asObject(args.meta).description);
    return code === undefined ? undefined : { card: { kind: 'script', code, language, description } };
  };

const DESCRIBERS = new Map<string, Describer>(
  Object.entries({
    bash: describeShell,
    pwsh: describeShell,
    job_output: describeJobOutput,
    job_kill: describeJobKill,
    terminal_send: describeTerminalInput,
    read: describeRead,
    read_image: describeRead,
    write: describeWrite,
    edit: describeEdit,
    apply_patch: describePatch,
    str_replace_editor: describeEditor,
    glob: describeSearch,
    grep: describeSearch,
    web_search: describeWebSearch,
    web_fetch: describeWebFetch,
    todo_write: describeTodos,
    ask_user_question: describeQuestions,
    exit_plan_mode: describePlan,
    subagent: describeDelegation,
    subagent_fork: describeDelegation,
    spawn_teammate: describeDelegation,
    send_message: describeMessage,
    run_code: describeScript('code', 'typescript'),
    workflow: describeScript('script', 'javascript'),
  }),
);

export const describeTool = (tool: string, use: ToolUse): Described =>
  DESCRIBERS.get(tool)?.(use) ?? { card: genericCard(use.args) };
