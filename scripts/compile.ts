// Compiles src/ into lib/: the command, the browser's assets and Astro's page bundle.
import { hash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { writeDemoNotes } from '../src/site/notes/demo.ts';
import { compileSite } from '../src/site/render/compile.ts';
import { PUBLIC_FILES } from '../src/site/encryption/layout.ts';
import { type Kit, KIT_PATH } from '../src/ui/html-export/kit.ts';
import { keyOf, writeAtomically } from '../src/system/files.ts';
import { withLock } from '../src/system/lock.ts';
import type { Program } from '../src/system/program.ts';
import { keysOfCaches } from './cache-keys.ts';
import { isCompiled, LIB, ROOT, sourceFiles, sourceStamp, STAMP_FILE } from './sources.mjs';
import { wordsByImporter } from './words-by-importer.ts';

const common: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  format: 'esm',
  splitting: true,
  logLevel: 'warning',
};

const forBrowsers: BuildOptions = {
  ...common,
  target: ['chrome123', 'firefox127', 'safari17.5'],
  minify: true,
  plugins: [wordsByImporter],
};

/** What most commands load. Resolving their hundreds of files would double the time to start. */
const BUNDLED = [
  '@modelcontextprotocol/server',
  '@noble/hashes',
  'acorn',
  'anser',
  'birpc',
  'commander',
  'diff',
  'lucide',
  'markdown-it',
  'preact',
  'preact-render-to-string',
  'stubborn-fs',
  'remark-gfm',
  'remark-stringify',
  'tinyglobby',
  'unbash',
  'unified',
  'yaml',
  'zod',
];

/** Zod's other languages are half of its code, and every command and thread would load them. */
const zodInEnglish: Plugin = {
  name: 'zod-in-english',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

async function compileCommand(): Promise<void> {
  await build({
    ...common,
    entryPoints: {
      plugin: 'src/commands/plugin/main.ts',
      cli: 'src/commands/cli/main.ts',
      worker: 'src/site/publish/worker.ts',
      collections: 'src/site/collections/index.ts',
    },
    outdir: LIB,
    platform: 'node',
    target: 'node22',
    // Of a CommonJS build nothing can be left out, such as the two thousand icons that we do not use.
    mainFields: ['module', 'main'],
    external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
    // For the CommonJS packages among them.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    plugins: [zodInEnglish],
  });
}

/** One file that needs no package, because `join` copies it. */
async function compileHook(): Promise<void> {
  const entryPoints = { hook: 'src/archive/hooks/entry.ts' };
  await build({ ...common, entryPoints, outdir: LIB, platform: 'node', target: 'node22', splitting: false });
}

/** Each file in src/site/entries is a script or stylesheet that pages can name. */
async function compileAssets(): Promise<Program['assets']> {
  const entries = 'src/site/entries';
  const { metafile } = await build({
    ...forBrowsers,
    entryPoints: readdirSync(join(ROOT, entries)).map((name) => `${entries}/${name}`),
    outdir: join(LIB, 'assets'),
    entryNames: '[name]-[hash]',
    metafile: true,
  });
  const named = Object.entries(metafile.outputs).filter(([, { entryPoint }]) =>
    entryPoint?.startsWith(entries),
  );
  return Object.fromEntries(
    named.map(([file]) => [basename(file).replace(/-\w+\./, '.'), `assets/${basename(file)}`]),
  );
}

/** The script and styles that a single-file export inlines, each in one piece. */
async function compileKit(): Promise<void> {
  const bundle = async (entry: string): Promise<string> => {
    const options = { entryPoints: [entry], splitting: false };
    return (await build({ ...forBrowsers, ...options, write: false })).outputFiles[0]?.text ?? '';
  };
  const [script, css] = await Promise.all([
    bundle('src/ui/html-export/standalone.ts'),
    bundle('src/ui/html-export/standalone.css'),
  ]);
  const kit: Kit = { css, script, scriptHash: `sha256-${hash('sha256', script, 'base64')}` };
  writeAtomically(join(LIB, KIT_PATH), JSON.stringify(kit));
}

/** What an encrypted site cannot encrypt. Classic scripts, as a door must also run where modules do not. */
async function compileUnlock(): Promise<void> {
  await build({
    ...forBrowsers,
    entryPoints: Object.values(PUBLIC_FILES).map((name) => `./src/site/encryption/browser/${name}`),
    outdir: join(LIB, 'unlock'),
    format: 'iife',
    splitting: false,
  });
}

/** The DSH plugin. Its engine is an entry of the command. */
async function compilePlugin(): Promise<void> {
  const [source, outdir] = [join(ROOT, 'plugins/dsh'), join(LIB, 'dsh')];
  const whole = { splitting: false, outdir };
  const styles = await build({
    ...forBrowsers,
    ...whole,
    entryPoints: ['src/ui/plugin/plugin.css'],
    write: false,
  });
  await Promise.all([
    build({
      ...forBrowsers,
      ...whole,
      format: 'iife',
      entryPoints: [join(source, 'client/client.tsx')],
      define: { PLUGIN_CSS: JSON.stringify(styles.outputFiles[0]?.text) },
    }),
    build({
      ...common,
      ...whole,
      platform: 'node',
      target: 'node22',
      entryPoints: { index: join(source, 'index.ts'), host: join(source, 'host/host.ts') },
    }),
  ]);
  for (const name of ['package.json', 'cordis.patch.yml'])
    copyFileSync(join(source, name), join(outdir, name));
}

async function compile(): Promise<void> {
  if (isCompiled()) return;
  const stamp = sourceStamp();
  const id = keyOf(sourceFiles().map((file) => [relative(ROOT, file), readFileSync(file, 'utf8')]));
  rmSync(LIB, { recursive: true, force: true });
  mkdirSync(LIB);
  writeDemoNotes();
  const [assets, cacheKeys] = await Promise.all([
    compileAssets(),
    keysOfCaches(),
    compileCommand(),
    compileHook(),
    compileKit(),
    compilePlugin(),
    compileUnlock(),
    compileSite(ROOT, join(LIB, 'site')),
  ]);
  const program: Program = { version: manifest.version, id, cacheKeys, assets };
  writeFileSync(join(LIB, 'program.json'), JSON.stringify(program));
  writeFileSync(STAMP_FILE, stamp);
}

await withLock(join(ROOT, '.sessionbook', 'compile.lock'), compile);
