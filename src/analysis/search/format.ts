// The index's files, as the build writes them and the engine reads them.
// A record is a stretch of about 100 KB of one session's text. A key is a word as the index spells it.
// A run is two or three words in a row. A level is a set of records that were indexed together.
import { DAY_MS } from '../../model/time.ts';
import type { Facets } from './filter-table.ts';
import { SHORTEST_PREFIX } from './words.ts';

export const INDEX_FOLDER = 'pagefind';
export const CATALOG_FILE = 'catalog.bin';
export const tableFile = (level: string, number: number): string => `${level}/common-${number}.bin`;
export const segmentName = (level: string, number: number): string => `${level}/rare-${number}`;
export const runFile = (level: string, number: number): string => `${level}/runs-${number}.bin`;

/** Where in a record a word occurs. The first five rank it, and it is listed under the best of them. */
export const FIELDS = ['title', 'prompt', 'change', 'prose', 'tool', 'file', 'cmd', 'failed'] as const;
export type Field = (typeof FIELDS)[number];
const RANKED_FIELDS = 5;
export const fieldBit = (field: Field): number => 1 << FIELDS.indexOf(field);

/** Those that a search can be confined to, so a word is always listed under them. */
export const FILTER_FIELDS = fieldBit('change') | fieldBit('file') | fieldBit('cmd') | fieldBit('failed');

/** The weight of the best field among `bits`. */
export const weightOf = (bits: number): number => Math.max(0, RANKED_FIELDS - 31 + Math.clz32(bits & -bits));

/** Every record that holds a failure has this key. */
export const FAILURE_KEY = '!';

const KINDS = {
  title: ['title'],
  prompt: ['prompt'],
  note: ['prompt'],
  change: ['change', 'file'],
  journal: ['prose'],
  answer: ['prose'],
  reasoning: ['prose'],
  task: ['prose'],
  plan: ['prose'],
  question: ['prose'],
  summary: ['prose'],
  error: ['prose'],
  about: ['prose'],
  command: ['prose', 'cmd'],
  read: ['tool', 'file'],
  diff: ['tool'],
  tool: ['tool'],
  output: ['tool'],
} satisfies Record<string, Field[]>;
export type Kind = keyof typeof KINDS;

/** A piece of text with one address. */
export interface Passage {
  /** Which of the record's pages shows it. */
  page: number;
  anchor?: string;
  kind: Kind;
  text: string;
  /** For a file, whose text is its full path: the path within the project. */
  path?: string;
  /** Whether its own call or turn failed, or only the session that it is part of. */
  failed?: 'here' | 'session';
}

export function fieldsOf({ kind, failed }: Passage): number {
  const fields: Field[] = KINDS[kind];
  return fields.reduce((bits, field) => bits | fieldBit(field), failed ? fieldBit('failed') : 0);
}

export interface Page {
  /** A session's id, or a note's slug. */
  id: string;
  title: string;
  /** From the site root. */
  url: string;
}

/** What a result says about its session or note. */
export interface ResultSubject extends Page {
  type: 'session' | 'note';
  /** The log's own id. */
  sourceId?: string;
  project?: string;
  person?: string;
  agentName?: string;
  startedAt?: number;
}

/** A stretch of one family or note: what the index finds, and what is then read to find the exact hit. */
export interface TextRecord {
  subject: ResultSubject;
  pages: Page[];
  passages: Passage[];
}

export interface Level {
  /** Its folder. */
  name: string;
  records: number;
  /** The first key in each file of the table of common keys. */
  tables: string[];
  /** How many Pagefind indexes hold the other keys. */
  segments: number;
}

export interface Catalog {
  /** Records are numbered through all levels. A number that no subject names is of an outdated record. */
  levels: Level[];
  /** Each combination once. */
  facets: Facets[];
  /** Newest first. Days are counted from 1970 in UTC. */
  subjects: [
    facets: number,
    firstDay: number | null,
    lastDay: number | null,
    record: number,
    texts: string[],
  ][];
}

/** The same for all the keys that one prefix can match. */
export function segmentOf(key: string, segments: number): number {
  let hash = 0;
  for (let at = 0; at < SHORTEST_PREFIX; at++) hash = Math.imul(hash + (key.charCodeAt(at) || 0), 0x9e3779b1);
  return (hash >>> 16) % segments;
}

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
