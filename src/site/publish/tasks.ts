// The site's tasks. The worker serves everything that is exported here.
import { sizeOfFamily } from '../../archive/threads/sizes.ts';
import { defineTask } from '../../archive/threads/task.ts';

export const PUBLISH_FAMILY = defineTask(
  'publishFamily',
  async () => (await import('./publish-family.ts')).publishFamily,
  sizeOfFamily,
);
