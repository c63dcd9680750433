// The tools that start from the code in the server's checkout.
import { z } from 'zod';
import { describeWhy } from '../../analysis/provenance/why.ts';
import { askPullRequest, askWhy } from '../../archive/provenance/inquiry.ts';
import { tool } from './tool.ts';

export const why = tool({
  description:
    'Why is this code here? The calls that wrote a file, some lines, a commit or a range, each with the request, the agent’s explanation and the next test result. Follows moves, renames and rebases.',
  input: {
    target: z
      .string()
      .min(1)
      .describe('Such as "src/cart.ts", "src/cart.ts:12-30", "4f2a91c" or "main..HEAD"'),
  },
  run: async ({ target }, { inquiry }) => describeWhy(await askWhy(inquiry, target)),
});

export const pullRequest = tool({
  description:
    'Markdown for a pull request comment: the sessions behind a branch, what was asked, decisions, checks, open points, and the changed files that no session explains. Posts nothing.',
  input: {
    range: z
      .string()
      .min(1)
      .optional()
      .describe('A branch, or a range such as "main..HEAD". Default: the current branch'),
  },
  async run({ range }, { inquiry }) {
    const { writeComment } = await import('../../analysis/provenance/comment.ts');
    return writeComment(await askPullRequest(inquiry, range));
  },
});
