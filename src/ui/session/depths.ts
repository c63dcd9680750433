export const DEPTHS = ['journal', 'conversation', 'full'] as const;
export type Depth = (typeof DEPTHS)[number];
