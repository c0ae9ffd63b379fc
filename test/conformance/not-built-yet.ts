import type { Case } from './cases.ts';

/** Why the case cannot pass yet, if it needs something that the executive lacks. */
export function notBuiltYet({ name, expected }: Case): string | undefined {
  if (name.startsWith('learning/') || expected.some((line) => line.startsWith('learned '))) {
    return 'needs learning, which is not built yet';
  }
  return name.endsWith('/solution-diversity')
    ? 'needs the choice among several solutions, which is not built yet'
    : undefined;
}
