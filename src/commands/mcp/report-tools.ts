// The tools that look across sessions.
import { z } from 'zod';
import { GROUPINGS } from '../../analysis/report/groupings.ts';
import { ledgerOf } from '../../analysis/report/ledger.ts';
import { reportOf } from '../../analysis/report/report.ts';
import { curesText } from '../../analysis/struggles/known.ts';
import { failuresLike } from '../../analysis/struggles/struggles.ts';
import { tool } from './tool.ts';

export const findCure = tool({
  description:
    'Whether earlier sessions met an error, and what they did between the failure and the next success. Ask before you debug.',
  input: {
    error: z.string().trim().min(1).max(20_000).describe('The error message, or the output that holds it'),
  },
  async run({ error }, reachable) {
    const failures = failuresLike(ledgerOf(await reachable.digests()), error);
    return (
      curesText(failures, reachable.archive.workspace.settings.url) ||
      `No session in ${reachable.project ?? 'any project'} failed with this error. search_sessions finds it in any text.`
    );
  },
});

export const report = tool({
  description: 'What got done in a period, what it cost, what is still open, and where agents got stuck.',
  input: {
    since: z
      .string()
      .optional()
      .describe('A day such as 2026-03-14, or a length such as 7d or 2w. Default: 7d'),
    until: z.string().optional().describe('The last day. Default: today'),
    by: z.enum(GROUPINGS).optional().describe('Default: project'),
  },
  async run(options, reachable) {
    const { reportMarkdown } = await import('../../analysis/report/markdown.ts');
    const site = reachable.archive.workspace.settings.url;
    return reportMarkdown(
      reportOf(ledgerOf(await reachable.digests()), { ...options, site, now: Date.now() }),
    );
  },
});
