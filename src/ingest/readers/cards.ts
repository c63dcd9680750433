// Arguments that several agents' tools have in common.
import type { CardOf, TodoItem } from '../../model/card.ts';
import { asObject, asObjects, asString, asStrings, type JsonObject } from './json.ts';

export const todoStatus = (status: unknown): TodoItem['status'] =>
  status === 'completed' ? 'done' : status === 'in_progress' ? 'active' : 'pending';

export const todoCard = (items: unknown, textKey: string): CardOf<'todo'> => ({
  kind: 'todo',
  items: asObjects(items).map((item) => ({
    text: asString(item[textKey]) ?? '',
    status: todoStatus(item.status),
  })),
});

export const questionCard = ({ questions }: JsonObject): CardOf<'question'> => ({
  kind: 'question',
  questions: asObjects(questions).map(({ question, header, options }) => ({
    question: asString(question) ?? '',
    header: asString(header),
    options: asObjects(options).map(({ label, description }) => ({
      label: asString(label) ?? '',
      description: asString(description),
    })),
  })),
});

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
