/** One letter added, dropped or changed, or two swapped. */
export function isOneSlipFrom(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const endAlike = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && endAlike(2, 2);
  return isSwap || endAlike(1, 0) || endAlike(0, 1) || endAlike(1, 1);
}
