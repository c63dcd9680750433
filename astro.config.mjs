// Astro compiles the pages once, into a bundle that the build calls for each page (docs/architecture.md).
import { fileURLToPath } from 'node:url';
import { unified } from '@astrojs/markdown-remark';
import mdx from '@astrojs/mdx';
import { defineConfig, passthroughImageService } from 'astro/config';

const ANALYSIS = fileURLToPath(new URL('src/analysis/', import.meta.url)).replaceAll('\\', '/');

/** @type {import('astro').AstroIntegration} */
const bundleAdapter = {
  name: 'sessionbook',
  hooks: {
    'astro:config:done': ({ setAdapter }) =>
      setAdapter({
        name: 'sessionbook',
        entrypointResolution: 'auto',
        serverEntrypoint: fileURLToPath(new URL('src/site/render/entry.ts', import.meta.url)),
        supportedAstroFeatures: { serverOutput: 'stable' },
      }),
  },
};

export default defineConfig({
  output: 'server',
  adapter: bundleAdapter,
  integrations: [mdx()],
  markdown: {
    processor: unified({ gfm: true, smartypants: { dashes: 'oldschool' } }),
    syntaxHighlight: false,
  },
  image: { service: passthroughImageService() },
  vite: {
    build: {
      rolldownOptions: {
        // Pages read what the command has worked out, so its journal code need not be in this bundle too.
        treeshake: { moduleSideEffects: (id) => (id.startsWith(ANALYSIS) ? false : undefined) },
      },
    },
    plugins: [
      {
        // The bundle must run from any folder, so it takes its dependencies with it.
        name: 'sessionbook-self-contained',
        apply: 'build',
        configEnvironment: (name) => (name === 'ssr' ? { resolve: { noExternal: true } } : undefined),
      },
    ],
  },
});
