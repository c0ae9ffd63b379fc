/** Kinds of line that must be exactly the expected set. Of all other kinds a run may have more. */
const EXACT_KIND = /^(probe|fact) /;
const NUMBER = /(?<=[\s[])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?=[\s\])])/g;

const shapeOf = (line: string) => (line.startsWith('probe') ? line : line.replace(NUMBER, '#'));
const numbersOf = (line: string) => (line.startsWith('probe') ? [] : (line.match(NUMBER) ?? []).map(Number));
/** OpenAERA computes with 22-bit mantissas and prints six digits. */
const near = (a: number, b = NaN) => Math.abs(a - b) <= 1e-4 * Math.max(1, Math.abs(a));

function absentFrom(lines: readonly string[]) {
  const byShape = new Map<string, number[][]>();
  for (const line of lines) byShape.set(shapeOf(line), [...(byShape.get(shapeOf(line)) ?? []), numbersOf(line)]);
  return (line: string) =>
    !byShape.get(shapeOf(line))?.some((numbers) => numbersOf(line).every((n, i) => near(n, numbers[i])));
}

/** `- line` for each expected outcome that is missing, and `+ line` for each that should not be there. */
export function differences(expected: readonly string[], actual: readonly string[]): string[] {
  const missing = expected.filter(absentFrom(actual));
  const extra = actual.filter((line) => EXACT_KIND.test(line)).filter(absentFrom(expected));
  return [...missing.map((line) => `- ${line}`), ...extra.map((line) => `+ ${line}`)];
}
