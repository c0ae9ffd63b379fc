import { InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../../engine/settings/duration.ts';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import type { ExplainOptions } from '../explain-command.ts';
import { type Grammar, running, TARGET_HELP } from './options.ts';

/** As probes print it. */
const TIMESTAMP = /^(\d+)s:(\d+)ms:(\d+)us$/;

function readMoment(text: string): number {
  const [, s, ms, us] = TIMESTAMP.exec(text) ?? [];
  if (s !== undefined) return (Number(s) * 1000 + Number(ms)) * MILLISECOND_US + Number(us);
  const atMs = parseDuration(text);
  if (atMs === undefined) throw new InvalidArgumentError('Give a number and ms, s, min or h, as in 360ms or 2.5s.');
  return Math.round(atMs * MILLISECOND_US);
}

export function addExplainingCommands({ program, output, end }: Grammar): void {
  const why = new Option('--why <name>', 'a drive, model, state, program or command, or "object attribute"');
  running(program, 'explain')
    .description("say why something happened in a run, or why not; by default, the run's first failure")
    .argument('<target>', `${TARGET_HELP}; or a recording`)
    .addOption(why.conflicts('whyNot'))
    .option('--why-not <name>', 'a drive, model, state or program, or "learning" and the names of what changed')
    .option('--at <time>', 'the moment to explain, such as 360ms', readMoment)
    .option('--json', 'print the answer as one JSON object')
    .action(async (target: string, options: ExplainOptions) => {
      const { explainCommand } = await import('../explain-command.ts');
      end(await explainCommand(target, options, output));
    });
}
