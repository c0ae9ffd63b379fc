import type { Location } from '../../language/diagnostic.ts';
import type { Answer, Link } from './answer.ts';

/** The lines are not escaped: they hold the author's own names and strings. */
export function printAnswer(answer: Answer, printLocation: (location: Location) => string): string[] {
  const { summary, chain, cause, alternatives } = answer;
  const placed = ({ text, location }: Link): string => (location ? `${printLocation(location)}: ${text}` : text);
  const lines = [summary, ...chain.map((link) => `  ${placed(link)}`)];
  if (cause) {
    lines.push('', `Cause (${cause.reason}):`, `  ${placed(cause)}`);
    if (cause.nearestMiss !== undefined) lines.push(`  Nearest miss: ${cause.nearestMiss}`);
    lines.push(...cause.related.map((link) => `  See ${placed(link)}`), `  Next: ${cause.nextStep}`);
  }
  if (alternatives.length > 0) lines.push('', 'Other paths:', ...alternatives.map((link) => `  ${placed(link)}`));
  return lines;
}
