import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../host/target/input-error.ts';
import type { Output } from './output.ts';

export interface ServeOptions {
  readonly port: number;
}

/** Serves until Ctrl-C or a request to terminate. */
export async function serveCommand(folder: string, { port }: ServeOptions, output: Output): Promise<void> {
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw new InputError(`There is no folder ${folder}. Name the folder that holds the Masterplan.`);
  // Loaded here, so that `run` and `lint` do not pay for the server.
  const { serve } = await import('../host/server/serve.ts');
  const server = await serve({ folder: path.resolve(folder), port }).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall !== 'listen') throw error;
    const reason = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new InputError(`Cannot listen on port ${port}: ${reason}. Choose another with --port.`);
  });
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  output.print(`${server.url}\n`);
  await output.flush();
  await stopped;
  await server.close();
}
