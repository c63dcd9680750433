import { z } from 'zod';
import { describeLabel, labelSession } from '../../archive/import/label.ts';
import { withCacheLock } from '../../archive/workspace/cache.ts';
import { session, tool } from './tool.ts';

export const label = tool({
  description:
    'Give a session a title and tags, or take them off. The whole team sees them, and search finds a tag with tag:NAME.',
  writes: true,
  input: {
    session,
    title: z.string().optional().describe('An empty one brings back the title from the log'),
    tags: z.array(z.string()).optional().describe('To add'),
    remove_tags: z.array(z.string()).optional(),
  },
  run: ({ session: reference, title, tags, remove_tags }, { archive }) =>
    withCacheLock(archive.workspace, 'store', async () =>
      describeLabel(labelSession(archive, reference, { title, tag: tags, untag: remove_tags })),
    ),
});
