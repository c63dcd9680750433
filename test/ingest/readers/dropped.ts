// What each agent's reader leaves out on purpose. A new reader adds its rows here.

interface Dropped {
  why: string;
  /** The paths that it applies to: see `textsIn` in accounting.test.ts. */
  at: RegExp;
  /** The parts that are dropped, where the rest must be kept. */
  text?: RegExp;
  /** The logs that it applies to, if not all. */
  log?: (records: Record<string, unknown>[]) => boolean;
}

const ANYWHERE = /^/;

export const DROPPED: Record<string, Dropped[]> = {
  dsh: [
    {
      why: 'System prompts and tool schemas',
      at: /^:(request\/|system\/message|session\/title-llm|web\/deepseek)/,
    },
    {
      why: 'Chunks repeat a message',
      at: /^:(assistant\/chunk|[a-z-]+-chunks|assistant\/message\.data\.stream)/,
    },
    { why: 'The inbox holds copies', at: /^:agent\/inbox/ },
    { why: 'Only the last title counts', at: /^:session\/title/ },
    { why: 'Becomes an exit code', at: /^:job\/settled\.data\.detail/ },
    {
      why: 'Boilerplate becomes a label',
      at: /^:user\/message\.data[^.]*(runtime-context|dsh-system-prompt|agent-instructions|skill-catalog|:goal)/,
    },
    {
      why: 'The words around a summary',
      at: /:compact(-checkpoint)?\.content/,
      text: /^This is an automatically generated checkpoint.*/g,
    },
    {
      why: 'The card has the path, and numbers lines itself',
      at: /^:tool\//,
      text: /^<(path|type)>.*|^ *\d+(: ?|\t| {2})|^\((End of file|Showing).*|^Here's the content of .*/gm,
    },
    {
      why: 'The card says how it ended',
      at: /^:tool\//,
      text: /^\[(exit code|killed by|timed out|output truncated|\.\.\. tool result middle|status|wait|session|stderr|some output was dropped).*|^\(no output\)|^\(Omitted \d+ bytes.*|^started background job .*|^Fetched \S+ \(HTTP.*/gm,
    },
  ],
  'claude-code': [
    { why: 'Repeats the result, with the whole of an edited file', at: /^:user\.toolUseResult/ },
    {
      why: 'Bookkeeping, and copies of prompts',
      at: /^:(progress|last-prompt|queue-operation|saved_hook_context)\./,
    },
    { why: 'The title of another session', at: /^:summary\./ },
    {
      why: 'Listings, reminders and the editor’s diagnostics',
      at: /:(\w+_(delta|listing|reminder)|diagnostics)\./,
    },
    { why: 'Hooks that stopped nothing', at: /:(hook_success|stop_hook_summary)\.|^:system\.content/ },
    { why: 'Response headers', at: /^:system:api_error\..*headers/ },
    { why: 'The compaction’s entry says so', at: /^:system:compact_boundary/ },
    {
      why: 'A warm-up agent’s greeting',
      at: /^:assistant/,
      log: (records) => records.length <= 2 && records.every(({ isSidechain }) => isSidechain),
    },
    {
      why: 'Boilerplate becomes a label',
      at: /^:user/,
      text: /^Base directory for this skill[^]*|<(ide_\w+)>[^]*?<\/\1>/g,
    },
    {
      why: 'Words for the model alone',
      at: ANYWHERE,
      text: /<(system-reminder|local-command-caveat|command-message)>[^]*?<\/\1>|^(Caveat: |Another Claude session sent|This came from another|REMINDER: |NOTE: do any of|Read the output file).*/gm,
    },
    {
      why: 'Ties a report to its call',
      at: ANYWHERE,
      text: /<(task-id|tool-use-id|output-file|status|usage|note)>[^]*?<\/\1>|Monitor event: /g,
    },
    {
      why: 'Becomes a status',
      at: /^:user/,
      text: /^(\[Request interrupted.*|<local-command-stdout>\(no content\)|Exit code \d+|\(Bash completed with no output\))/g,
    },
    {
      why: 'The card shows what these confirm',
      at: /tool_result/,
      text: /^(The file .*has been updated|Applied \d+ edit|File created successfully|Todos have been modified|User has (answered|approved)|The user doesn't want to|Async agent launched|\{?Task #\d+ created|Updated task)[^]*/g,
    },
    {
      why: 'The card has these as fields',
      at: /tool_result/,
      text: /^ *\d+[→\t]|^(agentId: |Web search results for query: |Links: |Output too large|Preview \(first|Found \d+ files?|No files found).*|<(retrieval_status|task_id|task_type|exit_code|timestamp)>.*/gm,
    },
  ],
  codex: [
    {
      why: 'Instructions, settings and tool schemas',
      at: /^:(session_meta|turn_context|world_state)|:developer\.|thread_settings_applied/,
    },
    { why: 'Repeats earlier messages', at: /^:compacted\.payload\.(replacement_history|retained_context)/ },
    {
      why: 'Boilerplate',
      at: /:user\.content/,
      text: /^(<environment_context>|<turn_aborted>|# AGENTS\.md)[^]*/g,
    },
    {
      why: 'The words around a summary or message',
      at: ANYWHERE,
      text: /^Another language model started.*|^Message Type: [^]*?Payload:/g,
    },
    {
      why: 'What the apps put before a request',
      at: /user/,
      text: /^\s*(# Context from my IDE|# Files mentioned|<in-app-browser)[^]*?## My request.*/g,
    },
    { why: 'The JSON around a late answer', at: /user/, text: /"questionItemId".*|"(answer|question)":/g },
    {
      why: 'Marks for the client to draw',
      at: /agent_message|:assistant/,
      text: /\ue200.*?\ue201|::git-\w+\{.*|:+[a-z-]+\{|\w+="|start=/g,
    },
    {
      why: 'The card has these as fields',
      at: /output|user\.content/,
      text: /^(Command: |Chunk ID: |Wall time|Exit code: |Script (completed|failed))[^]*?^Output:/gm,
    },
    {
      why: 'The card shows what these confirm',
      at: /output|stdout/,
      text: /^(Success\. Updated the following files:[^]*|Plan updated)/gm,
    },
    { why: 'The uncut copy is kept', at: /aggregated_output/, text: /^.*…\d+ chars truncated….*/gm },
    { why: 'Becomes line numbers', at: /unified_diff/, text: /^@@ .*/gm },
  ],
  'gemini-cli': [
    { why: 'Patches repeat messages, and a subagent’s summary repeats its answer', at: /^\.\$(patch|set)/ },
    { why: 'Repeats the calls’ results', at: /^:user\.content\.functionResponse/ },
    {
      why: 'Tool manuals, and the terminal’s view of a result',
      at: /toolCalls\.(description|displayName|resultDisplay)/,
    },
    { why: 'Boilerplate', at: /\.content/, text: /^(<session_context>[^]*|Got it\. Thanks for.*)/g },
    {
      why: 'The card has these as fields',
      at: /response\.output/,
      text: /^(Output: |Exit Code: .*|Process Group PGID: .*|Subagent '.*\nTermination Reason: GOAL\nResult:)/gm,
    },
    { why: 'The card shows what these confirm', at: /response\.output/, text: /^Successfully [^]*/g },
  ],
  opencode: [
    { why: 'Becomes the role', at: /^\.info\.title/, text: /\(@\w+ subagent\)/g },
    { why: 'Repeat the calls', at: /summary\.diffs|state\.(title|metadata\.(preview|filediff))/ },
    { why: 'Becomes line numbers', at: /metadata\.diff/, text: /^(Index: |@@ |--- |\+\+\+ ).*/gm },
    {
      why: 'The card has these as fields',
      at: /state\.output/,
      text: /^(<path>.*|<type>.*|\d+: |\(End of file.*)/gm,
    },
    {
      why: 'The card shows what these confirm',
      at: /state\.output/,
      text: /^(Edit applied|Wrote file) successfully\./g,
    },
  ],
  pi: [
    { why: 'System prompts and tool schemas', at: /:system\./ },
    { why: 'The patch is kept', at: /details\.diff/ },
    { why: 'Becomes line numbers', at: /details\.patch/, text: /^(@@ |--- |\+\+\+ ).*/gm },
    { why: 'The words around a summary', at: /^:branch_summary/, text: /^The user explored.*\n.*/g },
    { why: 'The card says so', at: /:toolResult/, text: /^(Successfully |Command exited with code ).*/gm },
  ],
  'copilot-cli': [
    {
      why: 'System prompts, hooks and whole copies of the conversation',
      at: /^:(system\.message|hook\.|model\.)/,
    },
    { why: 'The prompt with reminders', at: /transformedContent/ },
    { why: 'Captions for the terminal', at: /intentionSummary|toolTitle|DisplayName/ },
    { why: 'Repeats the result', at: /detailedContent|toolTelemetry/ },
    {
      why: 'The card says so',
      at: /result\.content/,
      text: /^(<shellId: .*|\d+ row\(s\) .*|File .* updated with changes\.|Created file .*)/gm,
    },
  ],
};
