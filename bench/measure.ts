import { spawnSync } from 'node:child_process';
import { median } from 'simple-statistics';

export type Measurement = { readonly seconds: number } | { readonly failure: string };

export interface Trial {
  readonly command: readonly [string, ...string[]];
  readonly folder: string;
  readonly probes: readonly string[];
  readonly timeoutSeconds: number;
}

/** Times one whole process. A time counts only if the run printed each expected probe once, and no other. */
export function measure({ command: [file, ...args], folder, probes, timeoutSeconds }: Trial): Measurement {
  const startMs = performance.now();
  const child = spawnSync(file, args, {
    cwd: folder,
    encoding: 'utf8',
    timeout: timeoutSeconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (child.error) return { failure: seconds >= timeoutSeconds ? `over ${timeoutSeconds} s` : child.error.message };
  if (child.signal) return { failure: `ended by ${child.signal}` };
  if (child.status !== 0) return { failure: `exit code ${child.status}` };
  return probesOf(child.stdout).join('\n') === probes.toSorted().join('\n') ? { seconds } : { failure: 'wrong probes' };
}

/** The texts of the probes, sorted. */
export function probesOf(consoleText: string): string[] {
  return [...consoleText.matchAll(/^\d+s:\d+ms:\d+us: (.*?)\s*$/gm)].map(([, text = '']) => text).toSorted();
}

/** The median time, unless any run failed. */
export function summarise(measurements: readonly Measurement[]): Measurement {
  const failed = measurements.find((measurement) => 'failure' in measurement);
  if (failed) return failed;
  return { seconds: median(measurements.flatMap((each) => ('seconds' in each ? [each.seconds] : []))) };
}
