import { asString, nonEmpty, type JsonObject } from '../json.ts';

export const documentsOf = (blocks: JsonObject[]): string[] | undefined =>
  nonEmpty(
    blocks.filter(({ type }) => type === 'document').map(({ title }) => asString(title) ?? 'document'),
  );

export const isMessage = ({ type }: JsonObject): boolean => type === 'user' || type === 'assistant';
