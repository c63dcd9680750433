export const sumOf = <Item>(items: Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

/** Undefined when no item has a figure, which is not the same as zero. */
export function sumKnown<Item>(items: Item[], count: (item: Item) => number | undefined): number | undefined {
  let sum: number | undefined;
  for (const item of items) {
    const value = count(item);
    if (value !== undefined) sum = (sum ?? 0) + value;
  }
  return sum;
}
