// A team's component files into one script, with the Preact that came with Sessionbook.
import { join } from 'node:path';
import type { Message, Plugin } from 'esbuild';
import { UserError } from '../../model/errors.ts';
import { isInside } from '../../system/files.ts';
import { PACKAGE_DIR } from '../../system/program.ts';

const RUNTIME_DIR = join(PACKAGE_DIR, 'src/ui/components');

/** For Node the script exports a `RenderPart`; in a browser it registers one. */
function entryOf(parts: [string, string][], target: 'node' | 'browser'): string {
  const table = parts.map(([part], index) => `[${JSON.stringify(part)}, part${index}]`);
  return [
    "import { rendererOf, startInBrowser } from './runtime.ts';",
    ...parts.map(([, file], index) => `import part${index} from ${JSON.stringify(file)};`),
    `${target === 'node' ? 'export default' : 'startInBrowser'}(rendererOf([${table.join()}]));`,
  ].join('\n');
}

/** Adds the team's own files to `sources`, also when one of them is broken. */
const listSources = (sources: Set<string>): Plugin => ({
  name: 'sources',
  setup({ onLoad }) {
    onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
      if (!/[\\/]node_modules[\\/]/.test(path) && !isInside(path, RUNTIME_DIR)) sources.add(path);
      if (!path.endsWith('.css')) return undefined;
      return {
        errors: [{ text: 'A component cannot import CSS. Name the file in the setting `stylesheet`' }],
      };
    });
  },
});

function describe({ text, location }: Message): string {
  if (!location || location.file.endsWith('<stdin>')) return `  ${text}`;
  return `  ${join(PACKAGE_DIR, location.file)}, line ${location.line}: ${text}`;
}

export async function bundleComponents(
  parts: [part: string, file: string][],
  target: 'node' | 'browser',
  sources: Set<string> = new Set(),
): Promise<string> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      stdin: { contents: entryOf(parts, target), resolveDir: RUNTIME_DIR },
      // An alias is resolved from the working folder, so the archive needs no packages of its own.
      absWorkingDir: PACKAGE_DIR,
      alias: { preact: 'preact' },
      tsconfigRaw: {},
      jsx: 'automatic',
      jsxImportSource: 'preact',
      loader: { '.js': 'jsx' },
      bundle: true,
      format: 'esm',
      target: 'es2023',
      minify: target === 'browser',
      // Comments would name local paths.
      minifyWhitespace: true,
      write: false,
      logLevel: 'silent',
      plugins: [listSources(sources)],
    });
    return outputFiles[0]!.text;
  } catch (error) {
    const { errors } = error as { errors?: Message[] };
    if (!errors) throw error;
    throw new UserError(
      `The files under \`components\` could not be compiled. Correct this:\n${errors.map(describe).join('\n')}`,
    );
  }
}
