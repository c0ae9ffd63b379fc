import { Option } from 'commander';
import type { GraphOptions } from '../graph-command.ts';
import { CLASSES, type Grammar, LOAD, TARGET_HELP, WORLD } from './options.ts';

const FORMATS: readonly GraphOptions['format'][] = ['json', 'dot', 'svg'];
const VIEWS: readonly GraphOptions['view'][] = ['assemblies', 'hierarchy'];

export function addGraphingCommands({ program, output, end }: Grammar): void {
  program
    .command('graph')
    .description('print what feeds what, as data or as a picture')
    .argument('<target>', TARGET_HELP)
    .addOption(new Option('--format <name>', 'what to print').choices(FORMATS).default('json'))
    .addOption(new Option('--view <name>', 'which view to print').choices(VIEWS).default('assemblies'))
    .addOption(CLASSES)
    .addOption(LOAD)
    .addOption(WORLD)
    .action(async (target: string, options: GraphOptions) => {
      const { graphCommand } = await import('../graph-command.ts');
      end(await graphCommand(target, options, output));
    });
}
