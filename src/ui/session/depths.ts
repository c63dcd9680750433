export const DEPTHS = ['journal', 'conversation', 'full', 'changes'] as const;
export type Depth = (typeof DEPTHS)[number];

export const showsTranscript = (depth: Depth): boolean => depth === 'conversation' || depth === 'full';

/** A file in the Changes depth, by its index among the journal's. That stays as the log grows. */
export const fileAnchor = (index: number): string => `file-${index + 1}`;
export const isFileAnchor = (anchor: string): boolean => /^file-\d+$/.test(anchor);
