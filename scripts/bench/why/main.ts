// Measures how often `why` is right: node scripts/launch.mjs scripts/bench/why/main.ts [--line-by-line] SEED…
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { score, tally, type Verdict } from './score.ts';

/** With 24 sessions, all work stays in this thread, which is the only one that can run uncompiled source. */
const BRANCHES = 8;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'line-by-line': { type: 'boolean', default: false }, mistakes: { type: 'boolean' } },
});
const verdicts: Verdict[] = [];
for (const seed of positionals) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'sessionbook-why-'));
  verdicts.push(...(await score(folder.path, seed, BRANCHES, values['line-by-line'])));
}
if (values.mistakes)
  console.table(verdicts.filter(({ answer, distinctive, right }) => (answer || distinctive) && !right));
console.table(tally(verdicts));
