export const sumOf = <Item>(items: Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

/** Undefined when neither is known, which is not the same as zero. */
export const addKnown = (a: number | undefined, b: number | undefined): number | undefined =>
  b === undefined ? a : (a ?? 0) + b;

export const sumKnown = <Item>(
  items: Item[],
  count: (item: Item) => number | undefined,
): number | undefined =>
  items.reduce<number | undefined>((sum, item) => addKnown(sum, count(item)), undefined);
