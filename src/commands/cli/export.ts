import { statSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { type Bundle, zipOf } from '../../analysis/export/bundle.ts';
import { type Choices, EXTENSIONS, type Extra, formatNamed, FORMATS } from '../../analysis/export/choices.ts';
import { type Exportable, exportSession } from '../../analysis/export/export.ts';
import { saveBundle, saveFile, saveFilesIn } from '../../archive/export/save.ts';
import { storedSource } from '../../archive/export/sources.ts';
import { turnsNamed } from '../../analysis/export/ranges.ts';
import type { CliContext } from './context.ts';
import { print, printable } from './terminal.ts';

interface ExportOptions extends Partial<Omit<Choices, 'turns' | 'extras'>> {
  turns?: string;
  with?: Extra[];
  output?: string;
}

/** `reference` names a log if it is a file, or is written like a path. Ids have no dot or slash. */
export async function openSource(context: CliContext, reference: string): Promise<Exportable> {
  const path = context.path(reference);
  if (!/[\\/]|\.(jsonl|zip|zstd?)$/i.test(reference) && !statSync(path, { throwIfNoEntry: false })?.isFile())
    return context.withArchive(async (archive) => storedSource(archive, reference));
  const { logSource } = await import('../../archive/export/log-source.ts');
  return logSource(await context.workspace(), path, (problem) => context.reporter.problem(problem));
}

/** Returns the path that was written. */
export function save(context: CliContext, bundle: Bundle, output: string | undefined): string {
  if (output === undefined) return saveBundle(context.path('.'), bundle);
  const path = context.path(output);
  if (/\.zip$/i.test(output)) return saveFile(path, zipOf(bundle));
  if (bundle.isFolder) return saveFilesIn(path, bundle);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (/[\\/]$/.test(output) || existing?.isDirectory()) return saveBundle(path, bundle);
  if (!existing || existing.isFile()) return saveFile(path, bundle.files[0].content);
  // A pipe or a device holds nothing that could be overwritten.
  writeFileSync(path, bundle.files[0].content);
  return path;
}

function formatNamedBy(output: string): Choices['format'] | undefined {
  const extension = extname(output).slice(1).toLowerCase().replace(/^htm$/, 'html');
  if (/^(pdf|docx?|odt|rtf|csv|xlsx?|xml|ya?ml)$/.test(extension)) {
    const offered = FORMATS.map((each) => `.${EXTENSIONS[each]}`).join(', ');
    throw new UserError(
      `There is no ${extension.toUpperCase()} export. End the name with one of ${offered}.`,
    );
  }
  return formatNamed(extension);
}

export async function runExport(
  context: CliContext,
  reference: string,
  options: ExportOptions,
): Promise<void> {
  const output = ['-', '/dev/stdout'].includes(options.output ?? '') ? undefined : options.output;
  const { view, scope, attempts, subagents, with: extras } = options;
  if (extras && view !== 'reasoning')
    throw new UserError('--with adds to the reasoning view. Add --view reasoning, or leave it out.');
  if (view === 'conversation' && subagents && subagents !== 'none')
    throw new UserError(
      'The conversation view has no subagents. Leave out --subagents, or choose --view full.',
    );
  const format = options.format ?? formatNamedBy(output ?? '');
  const source = await openSource(context, reference);
  const turns = turnsNamed(options.turns, source.tree);
  const bundle = await exportSession(source, { format, view, scope, turns, attempts, subagents, extras });

  if (bundle.isFolder || output !== undefined) return print(context.show(save(context, bundle, output)));
  const [{ content }] = bundle.files;
  process.stdout.write(process.stdout.isTTY ? printable(content) : content);
}
