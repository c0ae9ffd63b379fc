import type { PromoteOptions } from '../promote-command.ts';
import { type Grammar, running, TARGET_HELP } from './options.ts';

export function addPromotingCommands({ program, output, end }: Grammar): void {
  running(program, 'promote')
    .description('run a Masterplan, and add what it learned to its text')
    .argument('<target>', TARGET_HELP)
    .argument('[names...]', 'the states and models to add; with none, and no --all, they are listed')
    .option('--all', 'add all that was learned')
    .option('--into <file>', 'the .replicode file to append to; it is created if it is missing')
    .option('--reset-ratings', 'rate the models as hand-written ones are')
    .option('--dry-run', 'print the text instead of appending it')
    .option('--json', 'print the result as JSON')
    .action(async (target: string, names: string[], options: PromoteOptions) => {
      const { promoteCommand } = await import('../promote-command.ts');
      end(await promoteCommand(target, names, options, output));
    });
}
