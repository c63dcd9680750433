// What to export and how. The Share panel, the command line and MCP all fill in this one shape.
export const FORMATS = ['markdown', 'html', 'json', 'jsonl', 'text'] as const;
export const VIEWS = ['full', 'reasoning', 'conversation'] as const;
export const SCOPES = ['all', 'surface'] as const;
export const SUBAGENT_MODES = ['inline', 'files', 'none'] as const;
export const EXTRAS = ['prompts', 'answers', 'tools'] as const;

export type Format = (typeof FORMATS)[number];
export type ExportView = (typeof VIEWS)[number];
export type Extra = (typeof EXTRAS)[number];

export const EXTENSIONS: Record<Format, string> = {
  markdown: 'md',
  json: 'json',
  jsonl: 'jsonl',
  text: 'txt',
  html: 'html',
};

/** A format goes by its name or its extension. */
export const formatNamed = (name: string): Format | undefined =>
  FORMATS.find((format) => [format, EXTENSIONS[format]].includes(name.toLowerCase()));

/** The most turns, and the most lines, that a review reads at a time. */
export const DEFAULT_WINDOW = 8;
export const DEFAULT_WINDOW_LINES = 800;

/** Tokens that a hand-off may take. */
export const HANDOFF_BUDGET = 4000;

export interface Choices {
  format: Format;
  view: ExportView;
  scope: (typeof SCOPES)[number];
  /** Turn numbers, in any order; absent for every turn. */
  turns?: number[];
  /** Model calls that failed. */
  attempts: boolean;
  subagents: (typeof SUBAGENT_MODES)[number];
  /** What the reasoning view shows beside the reasoning. */
  extras: Extra[];
}

/** Fills in the defaults, and drops what the view or scope rules out, so that equal exports have equal choices. */
export function settle(wanted: Partial<Choices> = {}): Choices {
  const { format = 'markdown', view = 'full', scope = 'all', attempts = true, extras = [], turns } = wanted;
  // Scripts expect one session's data, while readers expect the whole story.
  const { subagents = format === 'json' || format === 'jsonl' ? 'none' : 'inline' } = wanted;
  return {
    format,
    view,
    scope,
    turns,
    attempts: attempts && scope === 'all' && view !== 'conversation',
    subagents: view === 'conversation' ? 'none' : subagents,
    extras: view === 'reasoning' ? EXTRAS.filter((extra) => extras.includes(extra)) : [],
  };
}
