import { describe, expect, it } from 'vitest';
import { actsOf } from '../../../src/analysis/journal/acts.ts';
import { explanationOf } from '../../../src/analysis/journal/explanation.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { servedRequests } from '../../../src/analysis/journal/served.ts';
import { call, edit, prompt, reasoning, session, shell, step, text, tree, turn } from '../../builders.ts';
import { asked } from './sessions.ts';

function explanations(...turns) {
  const root = session(turns);
  const edits = actsOf(tree(root)).filter((act) => act.edits.length > 0);
  return edits.map(({ evidence }) => explanationOf(root.turns, evidence.anchor));
}

describe('an edit’s explanation', () => {
  const CAUSE = 'Found the root cause: the total ignores the quantity.';

  it('reaches back past a look around', () => {
    const work = [text(CAUSE), shell('ls'), text('Great! Let me check the callers.'), shell('ls'), edit('a')];
    expect(explanations(asked('Fix it', ...work))).toEqual([CAUSE]);
  });

  it('adds the reasoning to a short remark, and starts long reasoning at the cause', () => {
    const thought = reasoning(`${'There is much to weigh here. '.repeat(30)}${CAUSE}`);
    const [explanation] = explanations(turn([prompt('Fix it'), step([thought, text('Fixing.'), edit('a')])]));
    expect(explanation).toContain(`${CAUSE} Fixing.`);
    expect(explanation.length).toBeLessThanOrEqual(401);
  });

  it('is the end of a long message that leads into the edit', () => {
    const said = text(`${'Another matter can wait. '.repeat(30)}Let me update the old APIs:`);
    expect(explanations(asked('Fix it', said, edit('a')))[0]).toMatch(/Let me update the old APIs:$/);
  });

  it('is an announced check, where the edit is that check', () => {
    const words = 'Let me verify that the test fails without the fix.';
    expect(explanations(asked('Fix it', text(`Great! ${words}`), edit('a')))).toEqual([words]);
  });

  it('is the approved plan where nothing else was said, with its lines kept apart', () => {
    const plan = call({
      kind: 'plan',
      plan: '# Totals\nCount the quantity\nof each entry:\n- cart\n- invoice',
      approved: true,
    });
    expect(explanations(asked('Plan it', plan, edit('a')))).toEqual([
      'Totals… Count the quantity of each entry: cart; invoice',
    ]);
  });

  it('keeps what follows an aside that led into code', () => {
    const said = text(`Let me check the log:\n\`\`\`\nremoved\n\`\`\`\nNothing replaced the session.`);
    expect(explanations(asked('Fix it', said, edit('a')))).toEqual(['Nothing replaced the session.']);
  });

  it('is shared by edits in a row, and never taken from after the call or before a prompt', () => {
    const first = step([text(CAUSE), edit('a'), edit('b'), text('Now the docs.'), edit('c')]);
    const turns = [
      turn([prompt('Fix it'), first, prompt('Rename it too'), step([edit('d'), text('Done it.')])]),
    ];
    expect(explanations(...turns)).toEqual([CAUSE, CAUSE, 'Now the docs.', undefined]);
  });
});

it('puts edits under a prompt typed mid-turn, unless it only agrees', () => {
  const steered = [prompt('Fix the total'), step([edit('a')]), prompt('ok'), step([edit('b')])];
  const root = tree(
    session([
      turn([...steered, prompt('Rename it to sum'), step([edit('c')]), step([edit('d')])]),
      asked('continue', edit('e')),
    ]),
  );
  const [opening, typed] = [
    { text: 'Fix the total', anchor: 't1' },
    { text: 'Rename it to sum', anchor: 't1-s3' },
  ];
  const served = actsOf(root).map(servedRequests(root.session.turns, journalOf(root)));
  expect(served).toEqual([opening, opening, typed, typed, typed]);
});
