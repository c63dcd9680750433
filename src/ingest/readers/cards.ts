// Arguments that several agents' tools have in common.
import type { CardOf, TodoItem } from '../../model/card.ts';
import { asArray, asObject, asObjects, asString, asStrings, type JsonObject } from './json.ts';

export const todoStatus = (status: unknown): TodoItem['status'] =>
  status === 'completed' || status === 'done' ? 'done' : status === 'in_progress' ? 'active' : 'pending';

export const todoCard = (items: unknown, textKey: string): CardOf<'todo'> => ({
  kind: 'todo',
  items: asObjects(items).map((item) => ({
    text: asString(item[textKey]) ?? '',
    status: todoStatus(item.status),
  })),
});

/** An option is an object, or only its label. */
export const questionCard = ({ questions }: JsonObject): CardOf<'question'> => ({
  kind: 'question',
  questions: asObjects(questions).map(({ question, title, header, options }) => ({
    question: asString(question ?? title) ?? '',
    header: asString(header),
    options: asArray(options).map((option) => ({
      label: asString(asObject(option).label ?? option) ?? '',
      description: asString(asObject(option).description),
    })),
  })),
});

/** A late reply as a prompt. A lone answer that its card shows needs no question quoted before it. */
export function answersText(replies: { question: string; answers?: string[] }[], isOnCard: boolean): string {
  const texts = replies.map(({ question, answers = [] }) => {
    const standsAlone = isOnCard && replies.length === 1 && answers.length > 0;
    return [...(standsAlone ? [] : [question.replace(/^/gm, '> ')]), answers.join(', ')].join('\n\n');
  });
  return texts.join('\n\n').trim();
}

const TARGET_KEYS = [
  'file_path',
  'path',
  'url',
  'query',
  'skill',
  'command',
  'name',
  'title',
  'objective',
  'subject',
  'description',
  'id',
];

export function genericCard(input: unknown): CardOf<'generic'> {
  const fields = asObject(input);
  const values = asStrings([...TARGET_KEYS.map((key) => fields[key]), ...Object.values(fields)]);
  const target = values.find((value) => value && value.length <= 200 && !value.includes('\n'));
  return { kind: 'generic', target };
}
