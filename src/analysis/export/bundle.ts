import { strToU8, zipSync } from 'fflate';

export interface ExportFile {
  /** With forward slashes. */
  path: string;
  content: string;
}

/** One file, or a folder of several. */
export interface Bundle {
  /** Of the file or the folder. */
  name: string;
  isFolder: boolean;
  files: [ExportFile, ...ExportFile[]];
}

/** ZIP keeps local time, so this gives the same bytes in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);

export function zipOf({ name, files }: Bundle): Uint8Array<ArrayBuffer> {
  const entries = files.map(({ path, content }) => [`${name}/${path}`, strToU8(content)]);
  return zipSync(Object.fromEntries(entries), { mtime: FIXED_TIME }) as Uint8Array<ArrayBuffer>;
}

/** A rough figure: about four characters to a token, but one each in Chinese, Japanese and Korean. */
export function estimateTokens(text: string): number {
  const dense = text.length - text.replace(/[\u2e80-\ud7af\uff00-\uffef]+/g, '').length;
  return Math.ceil(dense + (text.length - dense) / 4);
}
