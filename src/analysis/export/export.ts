// The one way from a session and choices to files, for the Share panel, the command line and MCP.
import type { Bundle, ExportFile } from './bundle.ts';
import { type Choices, EXTENSIONS, type Format, settle } from './choices.ts';
import { writeDocument } from './formats/document.ts';
import { writeJson, writeJsonLines } from './formats/json.ts';
import { MARKDOWN, TEXT } from './formats/sheet.ts';
import { fileStem } from './names.ts';
import { refuseEmpty } from './refusal.ts';
import { select, type Selection, selections, type Source } from './select.ts';

export type Writer = (selection: Selection) => string | Promise<string>;

export interface Exportable extends Source {
  /** Passed in, because the browser and Node fetch the export's styles, script and images differently. */
  writeHtml: Writer;
}

const WRITERS: Record<Exclude<Format, 'html'>, Writer> = {
  markdown: (selection) => writeDocument(selection, MARKDOWN).text,
  text: (selection) => writeDocument(selection, TEXT).text,
  json: writeJson,
  jsonl: writeJsonLines,
};

export async function writeSelection(root: Selection, writeHtml: Writer): Promise<Bundle> {
  const { format, view, subagents } = root.choices;
  const write = format === 'html' ? writeHtml : WRITERS[format];
  const stem = fileStem(root.session.title) + (view === 'full' ? '' : `-${view}`);
  if (subagents !== 'files') {
    const name = `${stem}.${EXTENSIONS[format]}`;
    return { name, isFolder: false, files: [{ path: name, content: await write(root) }] };
  }
  const pathOf = (selection: Selection): string =>
    `${selection === root ? 'session' : `subagents/${selection.session.id}`}.${EXTENSIONS[format]}`;
  const files: ExportFile[] = [];
  for (const selection of selections(root))
    files.push({ path: pathOf(selection), content: await write(selection) });
  const { writeIndex } = await import('./index-file.ts');
  return {
    name: stem,
    isFolder: true,
    files: [{ path: 'INDEX.md', content: writeIndex(root, pathOf) }, ...files],
  };
}

/** Throws an `EmptyExport` when the choices leave nothing to write. */
export async function exportSession(source: Exportable, wanted: Partial<Choices>): Promise<Bundle> {
  const selection = select(source, settle(wanted));
  refuseEmpty(selection);
  return writeSelection(selection, source.writeHtml);
}
