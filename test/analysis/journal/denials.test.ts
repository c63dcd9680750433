import { expect, test } from 'vitest';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { edit, prompt, session, shell, step, tree, turn } from '../../builders.ts';

test('every way to write one file is one refused thing, however its path is spelled', () => {
  const calls = [
    edit('notes.md'),
    edit('/var/job/notes.md'),
    shell('echo hi > notes.md'),
    shell('printf hi | tee /var/job/notes.md'),
    shell('make > notes.md'),
  ];
  const refused = calls.map((call) => step([{ ...call, status: 'denied', approval: { outcome: 'denied' } }]));
  const { attention } = journalOf(
    tree(session([turn([prompt('Take notes'), ...refused])], { cwd: '/private/var/job' })),
  );
  expect(attention.filter(({ kind }) => kind === 'denied')).toMatchObject([{ count: 2 }]);
});
