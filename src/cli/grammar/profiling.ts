import { InvalidArgumentError, type Command } from 'commander';
import type { Sweep } from '../../engine/run/comparison/plan.ts';
import { TOP_LEVEL } from '../../engine/settings/countermeasures.ts';
import { parseDuration } from '../../engine/settings/duration.ts';
import { TOOL_LIMITS } from '../../engine/settings/tool-limits.ts';
import type { Shard } from '../../host/profiling/results-file.ts';
import type { CalibrateOptions } from '../calibrate-command.ts';
import { readSetting, splitAssignment } from '../option-values.ts';
import type { ProfileOptions } from '../profile-command.ts';
import type { ReportOptions } from '../profile-reports.ts';
import { CLASSES, LOAD, running, TARGET_HELP, type Grammar, WORLD } from './options.ts';
import { readCount } from './recordings.ts';

const MOST_SHARDS = TOOL_LIMITS.shards;

export function addProfilingCommands({ program, output, end }: Grammar): void {
  reporting(running(program, 'profile'))
    .description("show where a run's work goes, compare the countermeasures, or sweep settings")
    .argument('<target>', TARGET_HELP)
    .option('--compare', 'run with no countermeasure, with each alone, and with the meta-controller')
    .option('--level <1-4>', 'the level of a countermeasure that is compared alone (default: 2)', readLevel)
    .option('--sweep <key=a,b,c>', 'run with each value of a setting; several sweeps are crossed', addSweep)
    .option('--seeds <count>', 'repeat each run with this many seeds (default: 3 with --compare, else 1)', readCount)
    .option('--jobs <count>', 'how many runs at once (default: one to a core)', readCount)
    .option('--timeout <time>', 'the wall time after which a run is given up (default: 10min)', readWallTime)
    .option('--results <file>', 'where finished runs are kept, so that the command can resume')
    .option('--fresh', 'make every run again, whatever has been kept')
    .option('--shard <i/n>', 'make only the i-th of n shares of the runs, for `merge`', readShard)
    .action(async (target: string, options: ProfileOptions) => {
      const { profileCommand } = await import('../profile-command.ts');
      end(await profileCommand(target, options, output));
    });

  reporting(program.command('merge'))
    .description('put the shards of `profile --shard` together, and report on them')
    .argument('<files...>', 'the results file of every shard')
    .action(async (files: string[], options: ReportOptions) => {
      const { mergeCommand } = await import('../profile-sweep.ts');
      end(mergeCommand(files, options, output));
    });

  program
    .command('calibrate')
    .description('measure the capacity at which the budgeted clock matches this machine')
    .argument('[target]', `${TARGET_HELP} (default: the congestion example)`)
    .addOption(CLASSES)
    .addOption(LOAD)
    .addOption(WORLD)
    .option('--time <time>', 'the wall time to spend on it (default: 3s)', readWallTime)
    .option('--write', "put the capacity in the target's masterplan.json")
    .option('--json', 'print the measurement as one JSON object')
    .action(async (target: string | undefined, options: CalibrateOptions) => {
      const { calibrateCommand } = await import('../calibrate-command.ts');
      end(await calibrateCommand(target, options, output));
    });
}

function reporting(command: Command): Command {
  return command
    .option('--json', 'print the results as one JSON object')
    .option('--csv <file>', 'write the results as CSV')
    .option('--html <file>', 'write a report with plots, as one file that needs no network');
}

function addSweep(assignment: string, earlier: readonly Sweep[] | undefined): Sweep[] {
  const [name, list] = splitAssignment(assignment);
  const texts = list.split(',').map((text) => text.trim());
  if (texts.includes('')) throw new InvalidArgumentError('A value is missing. Write it as capacity=20000,50000.');
  const values = texts.map((text) => ({ text, change: readSetting(name, text) }));
  if (new Set(values.map(({ change }) => JSON.stringify(change))).size < values.length)
    throw new InvalidArgumentError('It has a value twice.');
  return [...(earlier ?? []), { name, values }];
}

function readLevel(text: string): number {
  if (/^[1-9]$/.test(text) && Number(text) <= TOP_LEVEL) return Number(text);
  throw new InvalidArgumentError(`A level is a whole number from 1 to ${TOP_LEVEL}.`);
}

function readWallTime(text: string): number {
  const ms = parseDuration(text);
  if (ms) return ms;
  throw new InvalidArgumentError('Give a number above 0 and ms, s, min or h, as in 30s or 2h.');
}

function readShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Write it as 2/8. Shards count from 1, and there are at most ${MOST_SHARDS}.`);
}
