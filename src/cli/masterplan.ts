import { Command, CommanderError, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { InputError } from '../host/target/input-error.ts';
import { DEFAULT_TEMPLATE, type Template, TEMPLATE_NAMES } from '../protocol/templates.ts';
import { ExitCode } from './exit-code.ts';
import type { FmtOptions } from './fmt-command.ts';
import type { LintOptions } from './lint-command.ts';
import { addFile, readAssignment, readPort, readRunTime, readSetting } from './option-values.ts';
import type { Streams } from './output.ts';
import { Output } from './output.ts';
import type { RunCommandOptions } from './run-command.ts';
import { runCommand } from './run-command.ts';
import type { ServeOptions } from './serve-command.ts';
import { serveCommand } from './serve-command.ts';
import { printInputError } from './show-diagnostics.ts';

const TARGET_HELP = 'a .replicode file, a folder with a masterplan.json, or an OpenAERA settings.xml';
const CLASSES = new Option('--classes <file>', 'the classes file, compiled before the seed');
const LOAD = new Option('--load <file>', 'a file to compile after the seed; may be repeated').argParser(addFile);

/** The whole command. It never ends the process, so tests can call it. */
export async function masterplan(args: readonly string[], streams: Streams): Promise<ExitCode> {
  const output = new Output(streams);
  try {
    const exitCode = await dispatch(args, output);
    await output.flush();
    return exitCode;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    output.message(printInputError(error));
    return ExitCode.usage;
  }
}

async function dispatch(args: readonly string[], output: Output): Promise<ExitCode> {
  let exitCode: ExitCode = ExitCode.fine;
  const end = (code: ExitCode): void => {
    exitCode = code;
  };
  const program = new Command('masterplan')
    .description('Start, check and run AERA Masterplans written in Replicode.')
    .version(packageJson.version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => output.print(text), writeErr: (text) => output.message(text.trimEnd()) });

  program
    .command('new')
    .description('start a project from a template')
    .argument('<folder>', 'where to put it; no file is overwritten')
    .addOption(new Option('--template <name>', 'what to start from').choices(TEMPLATE_NAMES).default(DEFAULT_TEMPLATE))
    .action(async (folder: string, { template }: { template: Template }) => {
      const { newCommand } = await import('./new-command.ts');
      await newCommand(folder, template, output);
    });

  addRunningCommands(program, output, end);
  addAuthoringCommands(program, output, end);

  program
    .command('serve')
    .description('serve the workbench to a browser on this machine')
    .argument('[folder]', 'the folder it may read and write', '.')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', readPort, 0)
    .action((folder: string, options: ServeOptions) => serveCommand(folder, options, output));

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? ExitCode.fine : ExitCode.usage;
  }
}

function addRunningCommands(program: Command, output: Output, end: (code: ExitCode) => void): void {
  const running = (name: string): Command =>
    program
      .command(name)
      .option('--for <time>', 'how long to run, such as 500ms or 3s', readRunTime)
      .addOption(CLASSES)
      .addOption(LOAD)
      .option('--seed <number>', 'seeds the random numbers', (text) => readSetting('seed', text))
      .option('--set <key=value>', 'change a setting; may be repeated', readAssignment)
      .option('--dump <file>', 'write every object of the run, as in decompiled_objects.txt')
      .option('--models <file>', 'write what was learned as Replicode, for --load');

  running('run')
    .description('run a Masterplan and print its probes')
    .argument('<target>', TARGET_HELP)
    .option('--json', 'print every event as a line of JSON, instead of the probes')
    .action(async (target: string, options: RunCommandOptions) => {
      end(await runCommand(target, options, output));
    });

  running('test')
    .description("check the expectations in a Masterplan's comments")
    .argument('<targets...>', TARGET_HELP)
    .option('--json', 'print the results as one JSON array')
    .action(async (targets: string[], options: RunCommandOptions) => {
      const { testCommand } = await import('./test-command.ts');
      end(await testCommand(targets, options, output));
    });
}

function addAuthoringCommands(program: Command, output: Output, end: (code: ExitCode) => void): void {
  program
    .command('lint')
    .description('report errors and warnings without running')
    .argument('<targets...>', TARGET_HELP)
    .addOption(CLASSES)
    .addOption(LOAD)
    .option('--json', 'print them as one JSON array')
    .option('--fix', 'apply the quick fixes, then report what is left')
    .option('--openaera', 'also mark what OpenAERA would not compile')
    .action(async (targets: string[], options: LintOptions) => {
      const { lintCommand } = await import('./lint-command.ts');
      end(await lintCommand(targets, options, output));
    });

  program
    .command('fmt')
    .description('lay files out as OpenAERA reads them, keeping comments and meaning')
    .argument('<files...>', '.replicode files, or folders to search for them')
    .addOption(CLASSES)
    .option('--check', 'change nothing, and fail if a file is not formatted')
    .action(async (files: string[], options: FmtOptions) => {
      const { fmtCommand } = await import('./fmt-command.ts');
      end(await fmtCommand(files, options, output));
    });

  program
    .command('lsp')
    .description('be the language server of another editor')
    .option('--stdio', 'talk over standard input and output, which is the default')
    .option('--clientProcessId <pid>', 'end when this process does')
    .action(async () => (await import('./lsp-command.ts')).lspCommand());
}
