import type { FmtOptions } from '../fmt-command.ts';
import type { LintOptions } from '../lint-command.ts';
import { CLASSES, type Grammar, LOAD, TARGET_HELP, WORLD } from './options.ts';

export function addAuthoringCommands({ program, output, end }: Grammar): void {
  program
    .command('lint')
    .description('report errors and warnings without running')
    .argument('<targets...>', TARGET_HELP)
    .addOption(CLASSES)
    .addOption(LOAD)
    .addOption(WORLD)
    .option('--json', 'print them as one JSON array')
    .option('--fix', 'apply the quick fixes, then report what is left')
    .option('--openaera', 'also mark what OpenAERA would not compile')
    .action(async (targets: string[], options: LintOptions) => {
      const { lintCommand } = await import('../lint-command.ts');
      end(await lintCommand(targets, options, output));
    });

  program
    .command('fmt')
    .description('lay files out as OpenAERA reads them, keeping comments and meaning')
    .argument('<files...>', '.replicode files, or folders to search for them')
    .addOption(CLASSES)
    .option('--check', 'change nothing, and fail if a file is not formatted')
    .action(async (files: string[], options: FmtOptions) => {
      const { fmtCommand } = await import('../fmt-command.ts');
      end(await fmtCommand(files, options, output));
    });

  program
    .command('lsp')
    .description('be the language server of another editor')
    .option('--stdio', 'talk over standard input and output, which is the default')
    .option('--clientProcessId <pid>', 'end when this process does')
    .action(async () => (await import('../lsp-command.ts')).lspCommand());
}
