import path from 'node:path';
import { arrange } from '../engine/analysis/graph/arrange.ts';
import { buildGraph } from '../engine/analysis/graph/build.ts';
import { printDot } from '../engine/analysis/graph/dot.ts';
import { draw, type Drawing } from '../engine/analysis/graph/drawing.ts';
import type { Graph } from '../engine/analysis/graph/graph.ts';
import { NO_PINS, pinsFileOf, readPins, type Pins } from '../engine/analysis/graph/pins.ts';
import { withFindings } from '../engine/analysis/graph/places.ts';
import { printSvg } from '../engine/analysis/graph/svg.ts';
import { viewOf, type View } from '../engine/analysis/graph/views.ts';
import { lint } from '../engine/analysis/lint/lint.ts';
import { compile } from '../engine/language/compile.ts';
import { startOfFile } from '../engine/language/sources.ts';
import { readTextFile } from '../host/files/text-files.ts';
import { fileLoader } from '../host/target/file-loader.ts';
import { resolveTarget, type TargetOptions } from '../host/target/resolve-target.ts';
import { ExitCode } from './exit-code.ts';
import type { Output } from './output.ts';
import { asShown, diagnosticAsShown, printDiagnostic } from './show-diagnostics.ts';

export interface GraphOptions extends TargetOptions {
  readonly format: 'json' | 'dot' | 'svg';
  readonly view: View;
}

/** With errors it prints what still parses, and fails. */
export async function graphCommand(named: string, options: GraphOptions, output: Output): Promise<ExitCode> {
  const { format, view } = options;
  const { seed, classes, load, settings, warnings } = resolveTarget(named, options);
  const compilation = compile({ seed, classes, load, loader: fileLoader, recordNames: true });
  for (const diagnostic of [...warnings, ...compilation.diagnostics.filter(({ severity }) => severity === 'error')]) {
    output.message(printDiagnostic(diagnosticAsShown(diagnostic, named)));
  }
  const graph = viewOf(withFindings(buildGraph(compilation), lint(compilation, { settings })), view);
  const title = path.parse(seed).name;
  if (format === 'dot') output.print(printDot(graph, view, title));
  else {
    const drawing = draw(graph, arrange(graph), view, (await pinsBeside(seed, named, output))[view]);
    output.print(format === 'svg' ? printSvg(drawing, title) : printJson(graph, drawing, view, named));
  }
  return compilation.program === undefined ? ExitCode.faulty : ExitCode.fine;
}

async function pinsBeside(seed: string, named: string, output: Output): Promise<Pins> {
  const file = pinsFileOf(seed);
  const { pins, isDamaged } = await readTextFile(file).then(
    (found) => readPins(found?.text ?? ''),
    () => ({ pins: NO_PINS, isDamaged: true }),
  );
  const shown = asShown(startOfFile(file), named).file;
  if (isDamaged) output.message(`${shown}: warning: Some pinned positions cannot be read, and are left out.`);
  return pins;
}

function printJson({ nodes, edges }: Graph, { cards, frames }: Drawing, view: View, named: string): string {
  const placed = nodes.map(({ key, kind, name, reading, group, location, rating, findings = [], isBroken }) => {
    const { x, y, width, height } = cards.get(key)!;
    const shown = location && asShown(location, named);
    return { key, kind, name, reading, group, location: shown, rating, findings, isBroken, x, y, width, height };
  });
  return `${JSON.stringify({ view, nodes: placed, edges, groups: frames }, null, 2)}\n`;
}
