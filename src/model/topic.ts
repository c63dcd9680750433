import { z } from 'zod';

/** What a context, report or notice entry is about. Each has the word `topic.<name>` in every language. */
export const topicSchema = z.enum([
  // Context
  'instructions',
  'skill',
  'skill-catalog',
  'runtime',
  'injected',
  'continuation',
  'schedule',
  'hook',
  'editor',
  'browser',
  'file',
  'file-changed',
  'editor-file',
  'editor-selection',
  'encrypted-message',
  // Reports
  'agent-message',
  'parent-message',
  'subagent-report',
  'subagent-ended',
  'background',
  'monitor',
  'review',
  'recap',
  // Notices
  'plan-on',
  'plan-off',
  'review-on',
  'review-off',
  'folder',
  'goal-active',
  'goal-paused',
  'goal-blocked',
  'goal-complete',
  'goal-cleared',
]);
export type Topic = z.infer<typeof topicSchema>;
