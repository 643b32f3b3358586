const FEWEST = 3;
const MOST = 10;

/** How many significant digits it takes for the least and the greatest to read differently. */
export function digitsToTellApart(values: number[]): number {
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  for (let digits = FEWEST; digits <= MOST; digits++) {
    if (least.toPrecision(digits) !== greatest.toPrecision(digits)) return digits;
  }
  return FEWEST;
}
