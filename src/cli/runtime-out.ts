/** `--runtime-out`, or the trace that a settings.xml asks for. It is written as the run goes. */
import { appendFileSync } from 'node:fs';
import type { Program } from '../engine/language/program.ts';
import { RuntimeOut } from '../engine/run/visualizer/runtime-out.ts';
import { ALL_LEVELS } from '../engine/run/visualizer/settings-xml.ts';
import type { RuntimeOutRequest } from '../host/target/target.ts';
import type { Output } from './output.ts';
import { CHUNK_LENGTH, writeChunks, writing } from './results.ts';

export interface RuntimeOutWriter {
  readonly trace: RuntimeOut;
  /** A fault of the disk is told only here, so that it costs neither the run nor its other results. */
  readonly finish: () => void;
}

export function runtimeOutWriter(
  { file, levels = ALL_LEVELS }: RuntimeOutRequest,
  program: Program,
  output: Output,
): RuntimeOutWriter {
  if (file === undefined) return { trace: new RuntimeOut(program, levels, (text) => output.print(text)), finish() {} };
  let chunk = '';
  let fault: unknown;
  const flush = (): void => {
    try {
      if (fault === undefined) writing(file, () => appendFileSync(file, chunk));
    } catch (error) {
      fault = error;
    }
    chunk = '';
  };
  writeChunks(file, []);
  return {
    trace: new RuntimeOut(program, levels, (text) => {
      chunk += text;
      if (chunk.length >= CHUNK_LENGTH) flush();
    }),
    finish() {
      flush();
      if (fault !== undefined) throw fault;
    },
  };
}
