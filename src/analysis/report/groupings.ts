export const GROUPINGS = ['project', 'person', 'model', 'agent'] as const;
export type Grouping = (typeof GROUPINGS)[number];
