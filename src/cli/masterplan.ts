import { existsSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { printable } from '../engine/language/wording.ts';
import { followChoices } from '../host/files/decoding.ts';
import { encodingsFolder } from '../host/state-paths.ts';
import { expandExample } from '../host/target/example-names.ts';
import { InputError } from '../host/target/input-error.ts';
import { DEFAULT_TEMPLATE, type Template, TEMPLATE_NAMES } from '../protocol/templates.ts';
import { ExitCode } from './exit-code.ts';
import { addAuthoringCommands } from './grammar/authoring.ts';
import { addExplainingCommands } from './grammar/explaining.ts';
import { addGraphingCommands } from './grammar/graphing.ts';
import { addProfilingCommands } from './grammar/profiling.ts';
import { addPromotingCommands } from './grammar/promoting.ts';
import { addRecordingCommands } from './grammar/recordings.ts';
import { addRunningCommands } from './grammar/running.ts';
import { readPort } from './option-values.ts';
import type { Streams } from './output.ts';
import { Output } from './output.ts';
import type { ServeOptions } from './serve-command.ts';
import { serveCommand } from './serve-command.ts';
import { printInputError } from './show-diagnostics.ts';

const AREAS = [
  addRunningCommands,
  addExplainingCommands,
  addRecordingCommands,
  addProfilingCommands,
  addAuthoringCommands,
  addGraphingCommands,
  addPromotingCommands,
];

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

/** The server needs none of this, since it looks each choice up as it is made. */
async function followChosenEncodings(_program: Command, command: Command): Promise<void> {
  const hasChoices = command.name() !== 'serve' && existsSync(encodingsFolder());
  followChoices(hasChoices ? await (await import('../host/session/chosen-encodings.ts')).readChoices() : undefined);
}

/** The whole grammar, from which docs/options.md is written too. A command calls `end` with its exit code. */
export function createProgram(output: Output, end: (code: ExitCode) => void): Command {
  const program = new Command('masterplan')
    .description('Start, check and run AERA Masterplans written in Replicode.')
    .version(packageJson.version)
    .addHelpText('after', '\nA bundled example goes by its name, as in: masterplan run example:ferry')
    .exitOverride()
    .hook('preAction', followChosenEncodings)
    .configureOutput({
      writeOut: (text) => output.print(text),
      writeErr: (text) => output.message(text.trimEnd().split('\n').map(printable).join('\n')),
    });

  program
    .command('new')
    .description('start a project from a template')
    .argument('<folder>', 'where to put it; no file is overwritten')
    .addOption(new Option('--template <name>', 'what to start from').choices(TEMPLATE_NAMES).default(DEFAULT_TEMPLATE))
    .action(async (folder: string, { template }: { template: Template }) => {
      const { newCommand } = await import('./new-command.ts');
      await newCommand(folder, template, output);
    });

  for (const add of AREAS) add({ program, output, end });

  program
    .command('serve')
    .description('serve the workbench to a browser on this machine')
    .argument('[folder]', 'the folder it may read and write', '.')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', readPort, 0)
    .action((folder: string, options: ServeOptions) => serveCommand(folder, options, output));
  return program;
}

async function dispatch(args: readonly string[], output: Output): Promise<ExitCode> {
  let exitCode: ExitCode = ExitCode.fine;
  const program = createProgram(output, (code) => (exitCode = code));
  try {
    await program.parseAsync(args.map(expandExample), { from: 'user' });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? ExitCode.fine : ExitCode.usage;
  }
}
