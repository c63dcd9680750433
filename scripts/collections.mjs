// `sessionbook/collections`. Vite would transform whatever this file imports, the archive's settings module
// included, so Node itself loads the compiled code.
import { createRequire } from 'node:module';

export const { collectionsOf } = createRequire(import.meta.url)('../lib/collections.js');
