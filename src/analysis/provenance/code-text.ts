// Code as it is compared: without what a formatter changes.

const LAYOUT = /[\s'"`;,(){}\\]+/g;
const WORD = /[\p{L}\p{N}_]+/gu;

/** Empty for a line such as `});`. Operators stay, so that a corrected comparison is another line. */
export const squeeze = (code: string): string => code.replace(LAYOUT, '');

export const wordsOf = (code: string): string[] => code.match(WORD) ?? [];

const COMMON = new Set(
  `and args async await boolean break case catch class console const continue data def default defer elif else end
  err error except exception export exports extends false finally float for from func function impl import index int
  interface item items key len length let log main message module mut name new nil none not null number options pass
  print private props pub public push raise req res response result results return self static strict string struct
  super switch this throw true try type undefined use value values var void while with yield`.split(/\s+/),
);

/** How far code tells who wrote it: the letters of its different words, apart from those that any program has. */
export function weightOf(code: string): number {
  const words = new Set(wordsOf(code.toLowerCase()));
  return words
    .values()
    .reduce((sum, word) => sum + (word.length < 2 || COMMON.has(word) ? 0 : word.length), 0);
}

/** The weight from which equal code is no coincidence, in one file and in two. */
export const DISTINCTIVE = { inFile: 10, acrossFiles: 20 };

export const isDistinctive = (code: string): boolean => weightOf(code) >= DISTINCTIVE.inFile;

/** Many files share such lines, however long their names are. */
export const isImport = (line: string): boolean =>
  /^\s*(?:import|from|use|using|package|#include)\s|\brequire\(/.test(line);
