/** MDX aligns a table's column with a style, which the pages' policy forbids. */
export const alignmentOf = (style: unknown): 'center' | 'right' | undefined =>
  (['center', 'right'] as const).find((alignment) => JSON.stringify(style ?? '').includes(alignment));
