/** The built library, in this process. */
import path from 'node:path';
import type * as Library from '../../src/library/index.ts';
import { timed, type Part } from './timing.ts';

const { compile }: typeof Library = await import(path.resolve(import.meta.dirname, '../../out/library/index.js'));

export const LIBRARY: Part = {
  async lines(folder, tell) {
    let masterplan: Library.Masterplan | undefined;
    tell('Compile', await timed(() => (masterplan = compile(folder))));
    tell('Start and step', await timed(async () => (await masterplan?.start())?.step()));
    const device = { sense: () => [], act: () => true };
    tell('The same with a device', await timed(async () => (await masterplan?.start({ device }))?.step()));
  },
  async things(folder, tell) {
    const masterplan = compile(folder);
    const things = Array.from({ length: Number(/\d+$/.exec(folder)) }, (_, i) => `thing${i}`);
    const sense = (): Library.Reading[] => things.map((thing, i) => [thing, 'depth', i]);
    const run = await masterplan.start({ device: { sense, act: () => true }, onEvent() {} });
    tell('Run a device, with events', await timed(() => run.finish()));
  },
  async lessons(folder, tell) {
    const run = await compile(folder).start();
    await run.finish();
    tell('Save models', await timed(() => run.saveModels(path.join(folder, 'saved.replicode'))));
  },
};
