// Tolerant access to JSON of unknown shape: a wrong type reads as absent.
import { LIMITS } from './limits.ts';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const NOTHING: JsonObject = Object.freeze({});

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : NOTHING);

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asObjects = (value: unknown): JsonObject[] => asArray(value).filter(isObject);

export const asString = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const asStrings = (value: unknown): string[] =>
  asArray(value).filter((item) => typeof item === 'string');

/** Bounded, so that sums of such numbers stay finite. */
export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;

/** A count of tokens or a cost, which a proxy may log as text. */
export const asCount = (value: unknown): number | undefined =>
  asNumber(typeof value === 'string' ? Number(value) : value);

const YEAR_10000 = 253_402_300_800_000;

/** Epoch milliseconds, from the same or from an ISO date. Zero is what logs write for "unknown". */
export function asTime(value: unknown): number | undefined {
  const time = typeof value === 'string' ? Date.parse(value) : value;
  return typeof time === 'number' && time > 0 && time < YEAR_10000 ? time : undefined;
}

/** For the model's marks, which are either set or absent. */
export const flag = (value: unknown): true | undefined => (value ? true : undefined);

export const nonEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** JSON with well-formed strings, and with text in place of what is nested too deeply. Undefined if invalid. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isSound(value, LIMITS.jsonDepth) ? value : JSON.parse(quoteDeepParts(replaceLoneSurrogates(text)));
  } catch {
    return undefined;
  }
}

/** A call's arguments as decoded JSON, or as they are when they are not an encoded object or array. */
export function decodeArguments(value: unknown): unknown {
  if (typeof value !== 'string') return value ?? {};
  const decoded = parseJson(value);
  return typeof decoded === 'object' && decoded !== null ? decoded : value;
}

/** Decoded UTF-8 has none, so only an escape can make one. */
const replaceLoneSurrogates = (json: string): string =>
  json.replace(/\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][\da-f]{2})/gi, (escape, lone?: string) =>
    lone ? '\\ufffd' : escape,
  );

/** Whether all its strings are well-formed, and it is no deeper than `depth`. */
function isSound(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  if (typeof value !== 'object' || value === null) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.every((item) => isSound(item, depth - 1));
  for (const key in value)
    if (!key.isWellFormed() || !isSound((value as JsonObject)[key], depth - 1)) return false;
  return true;
}

function quoteDeepParts(json: string): string {
  let result = '';
  let copied = 0;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if ((character === '{' || character === '[') && depth++ === LIMITS.jsonDepth) {
      result += json.slice(copied, index);
      copied = index;
    } else if ((character === '}' || character === ']') && --depth === LIMITS.jsonDepth) {
      result += JSON.stringify(json.slice(copied, index + 1));
      copied = index + 1;
    }
  }
  return result + json.slice(copied);
}
