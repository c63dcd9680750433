// Stores in format 1 may name an entry's topic by an English label.
import type { Topic } from './topic.ts';
import type { Entry } from './turn.ts';

/** The first group, if there is one, is what the log itself said. */
type Labels = [RegExp, Topic][];

const CONTEXTS: Labels = [
  [/^(?:Project|Agent) instructions(?:: (.*))?$/s, 'instructions'],
  [/^Skill (?:instructions|invocation)(?:: (.*))?$/s, 'skill'],
  [/^Skill catalog(?:: (.*))?$/s, 'skill-catalog'],
  [/^(?:Runtime context|Time context|Plan mode)(?:: (.*))?$/s, 'runtime'],
  [/^Instructions added by Claude Code$/, 'injected'],
  [/^(?:Automatic continuation|Goal)(?:: (.*))?$/s, 'continuation'],
  [/^Schedule(?:: (.*))?$/s, 'schedule'],
  [/^Tool jobs(?:: (.*))?$/s, 'background'],
  [/^Hook feedback$/, 'hook'],
  [/^Editor context$/, 'editor'],
  [/^Attached file(?:: (.*))?$/s, 'file'],
  [/^File changed outside the session(?:: (.*))?$/s, 'file-changed'],
  [/^File open in the editor(?:: (.*))?$/s, 'editor-file'],
  [/^Lines selected in the editor(?:: (.*))?$/s, 'editor-selection'],
  [/^Message from (?:another agent|(.*)) \(encrypted\)$/s, 'encrypted-message'],
];

const REPORTS: Labels = [
  [/^(?:Message from the parent agent|Coordinator)$/, 'parent-message'],
  [/^(?:Agent message|Team message|Message from (?:a teammate|another agent|(.*)))$/s, 'agent-message'],
  [/^Subagent report$/, 'subagent-report'],
  [/^Subagent settled$/, 'subagent-ended'],
  [/^Review$/, 'review'],
];

const NOTICES: Labels = [
  [/^Plan mode on$/, 'plan-on'],
  [/^Plan mode off$/, 'plan-off'],
  [/^Review mode on$/, 'review-on'],
  [/^Review mode off$/, 'review-off'],
  [/^Working folder: (.*)$/s, 'folder'],
  [/^Goal (?:active|set): (.*)$/s, 'goal-active'],
  [/^Goal paused: (.*)$/s, 'goal-paused'],
  [/^Goal blocked: (.*)$/s, 'goal-blocked'],
  [/^Goal complete: (.*)$/s, 'goal-complete'],
  [/^Goal cleared$/, 'goal-cleared'],
];

function parseLabel(label: string, labels: Labels): { topic: Topic; rest?: string } | undefined {
  const known = labels.find(([pattern]) => pattern.test(label));
  return known && { topic: known[1], rest: known[0].exec(label)![1] };
}

/** The entry with its English label turned into a topic. Any other entry comes back as it is. */
export function withTopic(entry: Entry): Entry {
  if (entry.type === 'context' && !entry.topic) {
    const found = parseLabel(entry.label, CONTEXTS);
    if (found) return { ...entry, topic: found.topic, label: found.rest ?? '' };
  } else if (entry.type === 'report' && !entry.topic) {
    const found = parseLabel(entry.label ?? '', REPORTS);
    if (found) return { ...entry, topic: found.topic, label: found.rest };
  } else if (entry.type === 'notice' && !entry.topic && (entry.kind === 'mode' || entry.kind === 'goal')) {
    const found = parseLabel(entry.text, NOTICES);
    if (found) return { ...entry, topic: found.topic, text: found.rest ?? '' };
  } else if (entry.type === 'compaction' && entry.error === 'Compaction failed')
    return { ...entry, error: '' };
  return entry;
}
