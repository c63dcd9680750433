// A small archive with one of everything that search covers.
import { join } from 'node:path';
import { call, edit, prompt, reasoning, session, shell, step, text, turn } from '../../builders.ts';
import { store, write } from './site.ts';

const on = (day: string) => ({
  startedAt: Date.parse(`${day}T10:00Z`),
  endedAt: Date.parse(`${day}T11:00Z`),
});

const opening = turn(
  [
    prompt('Why does checkout hit a timeout? See LAN-4821, and the C++ binding.'),
    step(
      [
        reasoning('Perhaps the backoff is too eager.'),
        call({ kind: 'read', path: '~/shop/docs/limits.md' }, { output: 'onlyinabody' }),
        shell('npm test --runInBand', "\u001b[31mError\u001b[0m: Cannot find\n  module 'left-pad'", 1),
      ],
      { model: 'claude-opus-4' },
    ),
    step([edit('~/shop/src/net/retry.ts', '-const wick_burn_rate = 1;\n+trimWickLength(parseHTMLFile);')]),
    step([
      text(
        '请检查灯笼模块的缓存失效问题。提灯の明るさを調整しました。Café データベース ｹﾞｰﾄｳｪｲ Привет 🎉 <img src=x onerror=alert(1)>',
      ),
    ]),
  ],
  { uid: 'opening', ...on('2026-03-02') },
);

export const checkout = session([opening], {
  id: 'checkout',
  sourceId: 'log-1',
  title: 'Repair the payment step',
  person: 'Mira Tan',
  branch: 'fix/slow-cart',
  ...on('2026-03-02'),
});

export const helper = session(
  [turn([prompt('Survey the adapters', { from: 'agent' }), step([shell('ls', 'zeppelin.ts')])])],
  { id: 'helper', sourceId: 'log-2', title: 'Adapter survey', parent: 'checkout', ...on('2026-03-02') },
);

export const fork = session(
  [{ ...opening, inherited: true }, turn([prompt('Try a circuit breaker')], on('2026-03-03'))],
  {
    id: 'fork',
    sourceId: 'log-3',
    title: 'Another way',
    forkedFrom: 'checkout',
    ...on('2026-03-03'),
  },
);

export const deploy = session(
  [
    turn(
      [
        prompt('Ship it. We cannot wait, so find the module owner; c is fine.'),
        step(
          [
            shell(
              'git push origin main',
              'timeout raised; retry.ts and net/other.ts untouched; timeouts logged\n[main 4f2a91c] at file:///srv/app.js with model:gpt-9 a:before:hover is:open; built 20260314',
            ),
          ],
          {
            model: 'gpt-5',
          },
        ),
        step([edit('~/blog/lib/retry.ts'), shell('npm test', 'ok, constructor __proto__ checkouts')]),
        step([edit('~/blog/shelf.css')]),
        step([text('Shipped.\n\n41. Tag the build\n42. Tell the team')]),
      ],
      on('2026-04-10'),
    ),
  ],
  {
    id: 'deploy',
    sourceId: 'log-4',
    title: 'Release the blog',
    cwd: '~/blog',
    agent: 'codex',
    agentName: 'Codex',
    person: 'Mira',
    ...on('2026-04-10'),
  },
);

/** More than fit in the first batch of results. */
export const chores = Array.from({ length: 10 }, (_, number) =>
  session(
    Array.from({ length: 5 }, () =>
      turn([prompt(`Sweep shelf ${number}`), step([text('Done.')])], on('2026-01-05')),
    ),
    {
      id: `chore-${number}`,
      sourceId: `chore-${number}`,
      title: `Chore ${number}`,
      cwd: '~/attic',
      ...on('2026-01-05'),
    },
  ),
);

/** More with the words of a message strewn over title and prompt than a batch holds, and an old one with the message. */
export const strewn = Array.from({ length: 8 }, (_, number) =>
  session(
    [
      turn(
        [
          prompt(number ? 'No such luck: the file is denied, with no permission' : 'Look'),
          step([shell('cat x', number ? '' : `${'no '.repeat(60)}, x: No such file: Permission denied`)]),
        ],
        on(`2026-02-0${number + 1}`),
      ),
    ],
    {
      id: `strewn-${number}`,
      sourceId: `strewn-${number}`,
      title: number ? 'Such a file, no? Denied my permission' : 'Look',
      ...on(`2026-02-0${number + 1}`),
    },
  ),
);

export function storeArchive(folder: string) {
  store(folder, checkout, helper, fork, deploy, ...chores, ...strewn);
  write(
    join(folder, 'content/notes/outage.mdx'),
    '---\nauthor: Noor Haddad\ndate: 2025-11-20\n---\n# March outage\n\nThe **postmortem** blames a cold start.\n',
  );
}
