const LONGEST_NAME = 55;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\p{N}|lpt\p{N})$/u;

/** A file name, less its extension, that every system accepts and no shell needs quoted. */
export function fileStem(title: string): string {
  const words =
    title
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  // Each character takes at most 4 of the 255 bytes that file systems allow.
  const letters = Array.from(words.join('-'));
  const wordEnd = letters.length > LONGEST_NAME ? letters.lastIndexOf('-', LONGEST_NAME) : -1;
  const stem = letters.slice(0, wordEnd > LONGEST_NAME / 2 ? wordEnd : LONGEST_NAME).join('');
  if (stem === '') return 'session';
  return RESERVED_ON_WINDOWS.test(stem) ? `${stem}-session` : stem;
}
