import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, it } from 'vitest';
import { writeComment } from '../../../src/analysis/provenance/comment.ts';
import { asked } from '../../analysis/journal/sessions.ts';
import { edit, shell, text } from '../../builders.ts';
import { TestProject } from './project.ts';

const CODE = 'const subtotal = entry.price * entry.quantity;';

function onBranch(...turns) {
  const project = new TestProject();
  project.commit({ 'cart.js': '' });
  project.git('switch', '-c', 'totals');
  project.record(turns);
  project.commit({
    'cart.js': `${CODE}\nconst shippingFee = 499;\n`,
    'by-hand.md': 'Written without any agent\n',
  });
  return project;
}

it('sums up the work on the branch, and leaves out the session’s other work', async () => {
  const project = onBranch(
    asked(
      'Fix the cart total. Let’s use cents instead.',
      text('The bug is that the quantity is ignored.'),
      edit('cart.js', `+${CODE}`),
      shell('npm test', 'Tests  1 failed | 4 passed (5)', 1),
      text('The total now counts quantities.'),
    ),
    asked(
      'Write a poem about databases in poem.md',
      edit('poem.md', '+Tables upon tables'),
      text('Here it is.'),
    ),
  );
  project.url = 'https://acme.example/book/';
  const answer = await project.pr();
  await expect(writeComment(answer)).toMatchFileSnapshot('comment.md.snap');
  for (const range of ['main', 'totals', 'main...totals'])
    expect((await project.pr(range)).sessions).toEqual(answer.sessions);
  project.git('switch', 'main');
  await expect(project.pr()).rejects.toThrow(/main has no commits.*name a range/);
});

const outsideCode = (node) =>
  node.type === 'inlineCode'
    ? ' '
    : `${node.type === 'html' || node.url ? '<live>' : ''}${node.value ?? node.children?.map(outsideCode).join('') ?? ''}`;

it('lets no log text mention, close, link or load anything', async () => {
  const words =
    'Ask @octocat, `a`@acme/team and `` @x `: fixes #12, closes acme/shop#3 GH-4 https://github.com/a/b/issues/5 <img src=x> [a](b) &#64;me';
  const project = onBranch(asked(words, text(words), edit('cart.js', `+${CODE}`), text(words)));
  const comment = writeComment(await project.pr());
  expect(comment).toContain('octocat');
  expect(outsideCode(unified().use(remarkParse).use(remarkGfm).parse(comment))).not.toMatch(
    /@|#\d|GH-4|github.com|<live>/,
  );
});

it('fits in a comment however much there is, and says what it leaves out', async () => {
  const answer = await onBranch(
    asked('修'.repeat(150), text('因'.repeat(400)), edit('cart.js', `+${CODE}`)),
  ).pr();
  const [session] = answer.sessions;
  const sessions = Array.from({ length: 60 }, () => ({
    ...session,
    requests: Array(6).fill(session.requests[0]),
  }));
  const comment = writeComment({ ...answer, sessions });
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toMatch(/and \d+ more sessions/);
});
