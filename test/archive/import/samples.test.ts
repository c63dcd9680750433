// The merge on real logs.
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isIntact } from '../../../src/archive/store/merge/compare.ts';
import { areCopies } from '../../../src/archive/store/merge/same-session.ts';
import { mergeCopies } from '../../../src/archive/store/merge/merge.ts';
import { hasSamples, SAMPLES, scratch } from '../../folders.ts';
import { readSource, writeFiles } from '../../ingest/readers/robustness.ts';
import { DAMAGED_LINE } from './agents.ts';

/** How many lines of each log are tried. */
const PLACES = Number(process.env.FUZZ_RUNS ?? 6);

const logs = hasSamples
  ? globSync('{claude-code,codex,codex-0.177,dsh,reported}/**/*.jsonl', { cwd: SAMPLES }).sort()
  : [];

describe.skipIf(!hasSamples)(
  'a prefix or a damaged copy, before or after the intact log, leaves no trace',
  () => {
    const folder = scratch();
    test.each(logs.filter((log) => !log.includes('history')))('%s', (log) => {
      const lines = readFileSync(join(SAMPLES, log), 'utf8').split(/(?<=\n)/);
      const read = (copy: string[]): any[] => {
        try {
          return readSource(join(writeFiles({ [`${log}/${basename(log)}`]: copy.join('') }, folder), log))
            .sessions;
        } catch {
          return [];
        }
      };
      const whole = JSON.stringify(read(lines));
      const stride = Math.ceil(lines.length / PLACES);
      for (let index = 11 % stride; index < lines.length; index += stride) {
        for (const [kind, copy] of Object.entries({
          prefix: lines.slice(0, index),
          damage: lines.with(index, DAMAGED_LINE),
        })) {
          for (const worse of read(copy).filter(({ turns }) => turns.length > 0)) {
            const intact = () => JSON.parse(whole).find(({ id }: any) => id === worse.id);
            // Some samples lack the log that they start in.
            if (!intact() || !isIntact(intact())) continue;
            const place = `${kind} at line ${index + 1}`;
            expect(areCopies(worse, intact()), place).toBe(true);
            expect(mergeCopies(structuredClone(worse), intact()), `${place}, first`).toEqual(intact());
            expect(mergeCopies(intact(), worse).turns, `${place}, last`).toEqual(intact().turns);
          }
        }
      }
    });
  },
);
