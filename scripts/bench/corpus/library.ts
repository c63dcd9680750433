// Real prose and code to fill invented sessions with, so that they compress, index and redact as real ones do.
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readText } from '../../../src/system/files.ts';

export interface SourceFile {
  path: string;
  lines: string[];
}

export interface Library {
  paragraphs: string[];
  files: SourceFile[];
}

/** Starts like a sentence, ends like one, and is neither a remark nor an essay. */
const isProse = (block: string): boolean => /^[A-Z][^<>{}]{80,1200}\.$/.test(block) && !block.includes('```');

/** Neither a stub nor a bundle. */
const isReadable = (lines: string[]): boolean =>
  lines.length >= 60 && lines.length <= 3000 && lines.every((line) => line.length < 400);

export function readLibrary(folder: string): Library {
  const read = (pattern: string): SourceFile[] =>
    globSync(pattern, { cwd: folder, followSymbolicLinks: false })
      .sort()
      .map((name) => ({
        path: `src/${basename(dirname(join(folder, name)))}/${basename(name)}`,
        lines: readText(join(folder, name)).split(/\r?\n/),
      }));
  const files = read('**/*.{ts,js,mjs}').filter(({ lines }) => isReadable(lines));
  const blocks = [...read('**/*.md'), ...files].flatMap(({ path, lines }) =>
    lines
      // Of code, only the text of block comments.
      .map((line) => (path.endsWith('.md') ? line : (/^\s*\* (.*)/.exec(line)?.[1] ?? '')))
      .join('\n')
      .split(/\n{2,}/),
  );
  const paragraphs = [...new Set(blocks.filter(isProse))];
  if (paragraphs.length === 0 || files.length === 0)
    throw new Error(`${folder} has too little text. Pass --text a folder with Markdown and JavaScript.`);
  return { paragraphs, files };
}
