// The notes folder into notes, checked as far as they can be without the archive.
import { basename, extname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { parse as parseYaml, parseDocument } from 'yaml';
import { refuseLeak } from '../leak-gate.ts';
import { hashOf, readText } from '../../system/files.ts';
import { LIB_DIR } from '../../system/program.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { openCache, retain } from '../workspace/cache.ts';
import { prepareBody } from './body.ts';
import { type Note, noteError } from './note.ts';
import { parseMdx } from './parse.ts';
import { type NoteData, noteSchema } from './schema.ts';
import { type Node, plainText } from './tree.ts';

const sourceOf = (file: string): string =>
  readText(file)
    .replaceAll('\r\n', '\n')
    .replace(/^\s*\n(?=---\n)/, '');

/** Looks at nothing else, because a draft may be broken. A `draft` value that is not a clear no makes it a draft. */
function isDraft(file: string): boolean {
  const yaml = /^---[ \t]*\n([^]*?)\n---/.exec(sourceOf(file))?.[1] ?? '';
  return !/^(false|no|off|0|)$/i.test(String(parseDocument(yaml).get('draft') ?? ''));
}

/** Sorted, and without drafts. Names that start with `_` or `.` are drafts too. */
const noteFiles = (notesDir: string): string[] =>
  globSync('**/*.{md,mdx}', { cwd: notesDir, ignore: ['**/_*', '**/_*/**'], caseSensitiveMatch: false })
    .sort()
    .map((name) => join(notesDir, name))
    .filter((file) => !isDraft(file));

function slugOf(notesDir: string, file: string): string {
  const name = relative(notesDir, file).slice(0, -extname(file).length).normalize('NFC').toLowerCase();
  return name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'note';
}

function frontMatterOf(file: string, yaml: string, title: string): NoteData {
  let fields: unknown;
  try {
    // Every value is text, so that `title: 404` is a title.
    fields = parseYaml(yaml, { schema: 'failsafe' }) || {};
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0]?.replace(/:$/, '');
    throw noteError(
      file,
      1,
      `The front matter is not valid YAML (${cause}). Put a value with a colon in quotes.`,
    );
  }
  const { data, error } = noteSchema.safeParse(typeof fields === 'object' ? { title, ...fields } : fields);
  if (data) return data;
  const faults = error.issues.map(
    ({ path, message }) => `\`${path.join('.') || 'front matter'}\`: ${message}`,
  );
  throw noteError(file, 1, `Correct the front matter. ${faults.join('; ')}.`);
}

function readNote(
  workspace: Workspace,
  file: string,
  urls: Map<string, string>,
  trees: Map<string, Node[]>,
): Note {
  const source = sourceOf(file);
  refuseLeak(redactorOf(workspace).findLeakInSource(source), file);
  const tree = trees.get(hashOf(source)) ?? parseMdx(file, source);
  trees.set(hashOf(source), tree);
  const nodes = [...tree];
  const yaml = nodes[0]?.type === 'yaml' ? nodes.shift() : undefined;
  const heading = nodes[0]?.type === 'heading' && nodes[0].depth === 1 ? nodes[0] : undefined;
  const fallback = (heading && plainText([heading])) || basename(file, extname(file));
  const data = frontMatterOf(file, yaml && 'value' in yaml ? yaml.value : '', fallback);
  // The page shows the title itself.
  if (heading && data.title === fallback) nodes.shift();
  return {
    file,
    source,
    data,
    title: data.title,
    slug: slugOf(workspace.notesDir, file),
    url: urls.get(file) as string,
    text: [data.description ?? '', plainText(nodes)].join('\n').trim(),
    ...prepareBody({ workspace, file, source, urls }, nodes),
  };
}

/** `trees` has the parsed sources by their hashes, and is left with those of today's notes. */
export function readNotesWith(workspace: Workspace, trees: Map<string, Node[]>): Note[] {
  const files = noteFiles(workspace.notesDir);
  const urlOf = (file: string): string => `notes/${encodeURIComponent(slugOf(workspace.notesDir, file))}/`;
  for (const [url, [file = '', rival]] of Map.groupBy(files, urlOf)) {
    if (rival)
      throw noteError(file, undefined, `${rival} would have the same address, ${url}. Rename one of them.`);
  }
  const urls = new Map(files.map((file) => [file, urlOf(file)]));
  const notes = files.map((file) => readNote(workspace, file, urls, trees));
  retain(
    trees,
    notes.map(({ source }) => hashOf(source)),
  );
  return notes.sort((a, b) => (b.data.date ?? '').localeCompare(a.data.date ?? ''));
}

/** Written when the package is compiled. */
export const DEMO_TREES = join(LIB_DIR, 'demo-note-trees.json');

/** Newest first. Throws a UserError for a note that is broken or holds a secret. */
export function readNotes(workspace: Workspace): Note[] {
  if (workspace.demo) return readNotesWith(workspace, new Map(JSON.parse(readText(DEMO_TREES))));
  const trees = openCache<Node[]>(workspace, 'note-trees');
  const notes = readNotesWith(workspace, trees.entries);
  trees.save();
  return notes;
}
