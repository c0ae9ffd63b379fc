import { runCommand, type RunCommandOptions } from '../run-command.ts';
import { type Grammar, running, TARGET_HELP } from './options.ts';

export function addRunningCommands({ program, output, end }: Grammar): void {
  running(program, 'run')
    .description('run a Masterplan and print its probes')
    .argument('<target>', TARGET_HELP)
    .option('--json', 'print every event as a line of JSON, instead of the probes')
    .action(async (target: string, options: RunCommandOptions) => {
      end(await runCommand(target, options, output));
    });

  running(program, 'test')
    .description("check the expectations in a Masterplan's comments")
    .argument('<targets...>', TARGET_HELP)
    .option('--json', 'print the results as one JSON array')
    .action(async (targets: string[], options: RunCommandOptions) => {
      const { testCommand } = await import('../test-command.ts');
      end(await testCommand(targets, options, output));
    });
}
