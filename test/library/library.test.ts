import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Command, Device, Reading, Run, RunEvent, StartOptions, Value } from '../../src/library/index.ts';
import { compile, compileText, MasterplanError } from '../../src/library/index.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { documented } from './documented.ts';

const CART = compileText(documented('replicode'));

/** Ejects whatever is sensed. */
const ECHO = compileText(`echo:(pgm [] []
   (ptn (fact (mk.val cube color Value: :) ::) [])
|[]
[]
   (cmd speak [Value] 1)
1) |[]
(ipgm echo [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`);

function rail(): Device {
  let position = 10;
  return {
    sense: () => [['cart', 'position', position]],
    act: ({ args }) => ((position += Number(args[1])), true),
  };
}

function sensing(...readings: unknown[]): Device {
  return { sense: () => readings as Reading[], act: () => true };
}

function caught(action: () => unknown): MasterplanError {
  try {
    action();
  } catch (error) {
    if (error instanceof MasterplanError) return error;
    throw error;
  }
  throw new Error('Nothing was thrown.');
}

async function eventsOf(options: StartOptions, drive: (run: Run) => unknown, masterplan = CART): Promise<RunEvent[]> {
  const events: RunEvent[] = [];
  await drive(await masterplan.start({ ...options, onEvent: (event) => events.push(event) }));
  return events;
}

function stepToEnd(run: Run): void {
  while (run.step());
}

function stoppingAt(atMs: number, run: Run, device: Device): Device['sense'] {
  const sense = device.sense.bind(device);
  return (moment) => (moment.nowMs === atMs && run.stop(), sense(moment));
}

function breakDown(run: Run, device: Device): void {
  Object.assign(device, sensing('nonsense'));
  caught(() => run.step());
}

describe('compiling', () => {
  test('an error is located in the text', () => {
    const { message, diagnostics } = caught(() => compileText('a:(ent 1) |[]\n(mk.val a colr 1 1) |[]\n'));
    expect(message).toMatch(/^seed\.replicode:2:11: error: .*"color"/);
    expect(diagnostics).toMatchObject([{ file: 'seed.replicode', line: 2, column: 11, code: 'unknown-name' }]);
  });

  test('a classes text replaces the bundled one', () => {
    const seed = 'c:(cmd honk [] 1) |[]\n';
    expect(() => compileText(seed)).toThrow('honk');
    expect(compileText(seed, { classes: '!load std.replicode\n!dfn (honk :)\n' }).warnings).toEqual([]);
  });

  test('a project brings its settings, and its faults are located', () => {
    const manifest = (settings: string): string => `{ "seed": "a.replicode",\n"settings": { ${settings} } }`;
    const at = scratch({ 'a.replicode': '', 'good.json': manifest('"seed": 7'), 'bad.json': manifest('"seed": -1') });
    expect(compile(at('good.json')).settings.seed).toBe(7);
    expect(caught(() => compile(at('bad.json'))).diagnostics).toMatchObject([{ file: at('bad.json'), line: 2 }]);
    expect(caught(() => compile(at('none.replicode'))).message).toMatch(/^Cannot read .*none\.replicode/);
  });

  test('examples go by name', async () => {
    const events = await eventsOf({}, (run) => run.finish(), compile('example:ferry'));
    expect(events).toContainEqual(expect.objectContaining({ kind: 'outcome', of: 'drive', success: true }));
    expect(caught(() => compile('example:fery')).message).toMatch(/The examples are .*ferry/);
  });

  test('text in place of a path is told apart', () => {
    expect(() => compile('a:(ent 1) |[]\n')).toThrow('use compileText');
  });
});

describe('running', () => {
  test.each<[unknown, string]>([
    [{ settings: { runtime: 5 } }, 'There is no setting named "runtime". Did you mean "run_time"?'],
    [{ settings: { run_time: '1s' } }, 'run_time must be a whole number of milliseconds, 0 or more, not "1s".'],
    [{ settings: { io_device: 'tcp_io_device' } }, 'The library opens no socket'],
    [{ onevent: stepToEnd }, 'There is no option named "onevent". Did you mean "onEvent"?'],
    [{ device: { sense: stepToEnd } }, 'A device is an object with the functions sense and act'],
  ])('%o is refused', async (options, message) => {
    await expect(CART.start(options as StartOptions)).rejects.toThrow(message);
  });

  test('a step is one frame', async () => {
    const sensedMs: number[] = [];
    const device: Device = { sense: ({ nowMs }) => (sensedMs.push(nowMs), []), act: () => true };
    const run = await CART.start({ device, settings: { base_period: 20_000, seed: undefined } });
    expect([sensedMs, run.nowMs]).toEqual([[], 0]);
    expect([run.step(), run.step()]).toEqual([true, true]);
    expect([sensedMs, run.nowMs]).toEqual([[0, 40], 80]);
    stepToEnd(run);
    expect([run.status, run.nowMs, run.step()]).toEqual(['finished', 1000, false]);
  });

  test('stepping and finishing give the same events, with names and no ids', async () => {
    const stepped = await eventsOf({ device: rail() }, stepToEnd);
    expect(await eventsOf({ device: rail() }, (run) => (run.step(), run.finish()))).toEqual(stepped);
    const learned = stepped.flatMap((event) => (event.kind === 'learned' ? event.name : []));
    expect(stepped.find(({ kind }) => kind === 'prediction')).toEqual({
      kind: 'prediction',
      atMs: 360,
      text: expect.stringContaining('predicts that cart’s position is 25'),
      by: expect.toBeOneOf(learned),
      fact: { payload: '(mk.val cart position 25)', negated: false, afterMs: 400, beforeMs: 500, confidence: 1 },
    });
  });

  test('on the real clock, finish waits, and can be stopped meanwhile', async () => {
    const run = await CART.start({ settings: { clock: 'real', run_time: 3_600_000 } });
    const finished = run.finish();
    expect(() => run.step()).toThrow('while finish is under way');
    setTimeout(() => run.stop());
    await finished;
    expect(run.status).toBe('stopped');
  });

  test('a listener can stop the run, and hears no more', async () => {
    const kinds: string[] = [];
    const run: Run = await CART.start({ device: rail(), onEvent: ({ kind }) => (kinds.push(kind), run.stop()) });
    expect([run.step(), run.status, kinds]).toEqual([false, 'stopped', ['input']]);
  });

  test('what a listener throws comes back unchanged, and it cannot step', async () => {
    const mine = new RangeError('mine');
    const onEvent = (): void => {
      throw mine;
    };
    const run = await CART.start({ device: rail(), onEvent });
    await expect(run.finish()).rejects.toBe(mine);
    const nested: Run = await CART.start({ device: rail(), onEvent: () => nested.step() });
    expect(() => nested.step()).toThrow('A listener or a device cannot call step.');
    expect([run.status, nested.status]).toEqual(['failed', 'failed']);
  });

  test('a run that passes a limit fails at its place in the text', async () => {
    const run = await compileText(`(mk.val cube color 1 1) [[SYNC_ONCE now 1 1 primary nil]]
double:(pgm [] []
   (ptn (mk.val cube color X: :) [])
|[]
[]
   (inj [(mk.val cube color [X X] 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm double [] RUN_ALWAYS 0us STATIC SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`).start();
    const { diagnostics } = caught(() => stepToEnd(run));
    expect(diagnostics).toMatchObject([{ severity: 'error', file: 'seed.replicode', line: 6 }]);
    expect(run.status).toBe('failed');
  });

  test.each<[string, (run: Run, device: Device) => unknown]>([
    ['finishes', stepToEnd],
    ['is stopped', (run) => ([1, 2, 3, 4].map(() => run.step()), run.stop())],
    ['is stopped by its device', (run, device) => ((device.sense = stoppingAt(400, run, device)), run.finish())],
    ['fails in its device', (run, device) => ([1, 2, 3, 4].map(() => run.step()), breakDown(run, device))],
  ])('the recording of a run that %s replays and explains itself without the device', async (_, drive) => {
    const record = scratch()('cart.mprun');
    const device = rail();
    await drive(await CART.start({ device, record }), device);
    expect(await command('replay', record)).toMatchObject({ exitCode: 0 });
    expect((await command('explain', record, '--why', 'move', '--at', '360ms')).stdout).toContain('move(cart, 12)');
  });

  test('saved models serve the next agent, and replace no other file', async () => {
    const untaught = documented('replicode').replace(/^\(ipgm try_move.*/m, '');
    const at = scratch({ 'cart.replicode': untaught });
    const run = await CART.start({ device: rail() });
    await run.finish();
    run.saveModels(at('learned.replicode'));
    expect(caught(() => run.saveModels(at('cart.replicode'))).message).toContain('its text would be lost');
    expect(readFileSync(at('cart.replicode'), 'utf8')).toBe(untaught);

    const commandsWith = async (load: string[]): Promise<string[]> => {
      const events = await eventsOf({ device: rail() }, stepToEnd, compile(at('cart.replicode'), { load }));
      return events.flatMap((event) => (event.kind === 'command' ? event.text : []));
    };
    expect(await commandsWith([])).toEqual([]);
    expect(await commandsWith([at('learned.replicode')])).toEqual(['move(cart, 15)']);

    const next = await compile(at('cart.replicode'), { load: [at('learned.replicode')] }).start({ device: rail() });
    await next.finish();
    next.saveModels(at('learned.replicode'));
    expect(await commandsWith([at('learned.replicode')])).toEqual(['move(cart, 15)']);
  });
});

describe('a device', () => {
  test.each<[Value]>([
    [-2.5],
    [true],
    [null],
    ['sphere'],
    [{ text: 'sphere' }],
    [[1, ['cube', []]]],
    [{ vec2: [1, 2] }],
    [{ vec3: [1, 2, 3] }],
    [{ vec: [1] }],
    [{ quat: [1, 0, 0, 0] }],
  ])('gets back %j as it gave it', async (value) => {
    const commands: Command[] = [];
    const device = { ...sensing(['cube', 'color', value]), act: (command: Command) => commands.push(command) > 0 };
    (await ECHO.start({ device })).step();
    expect(commands).toEqual([{ name: 'speak', args: [value] }]);
  });

  const endless: unknown[] = [];
  endless.push(endless);

  test.each<[unknown, string]>([
    [['crat', 'position', 1], 'Nothing in the Masterplan is named "crat". Did you mean "cart"?'],
    [['cart', 'position', 'far away'], 'A string that is no name is given as { text }.'],
    [['cart', 7, 1], '7 is not a name.'],
    [['cart', 'position', NaN], 'NaN is not a value.'],
    [['cart', 'position', undefined], 'undefined is not a value.'],
    [['cart', 'position', { x: 1 }], '{ x: 1 } is not a value.'],
    [['cart', 'position', { vec3: [1, 2] }], 'A vec3 is an array of 3 finite numbers'],
    [['cart', 'position', { text: '"' }], 'cannot hold a double quote'],
    [['cart', 'position', endless], 'holds itself'],
    ['cart', 'A reading is [thing, attribute, value].'],
  ])('is told what is wrong with its reading (%#)', async (reading, advice) => {
    const run = await CART.start({ device: sensing(reading) });
    const { message } = caught(() => run.step());
    expect(message).toMatch(/^At 0 ms, the device's reading /);
    expect(message).toContain(advice);
    expect([run.status, run.step()]).toEqual(['failed', false]);
  });

  test.each<[object, string]>([
    [{ sense: () => undefined }, 'sense failed. It must return an array of readings, not undefined.'],
    [{ sense: () => Promise.reject(new Error('late')) }, 'sense failed. It cannot be async.'],
    [{ act: () => undefined }, 'act on move failed. It must return true, or false'],
  ])('is told what it should have returned (%#)', async (functions, message) => {
    const run = await CART.start({ device: { ...rail(), ...functions } });
    expect(caught(() => run.step()).message).toContain(message);
  });

  test('that throws is blamed, whatever it throws', async () => {
    const cause = new RangeError('off the rail');
    const act = (): boolean => {
      throw cause;
    };
    const run = await CART.start({ device: { ...rail(), act } });
    const message = "At 0 ms, the device's act on move threw: off the rail";
    await expect(run.finish()).rejects.toMatchObject({ name: 'MasterplanError', message, cause });
  });

  test('hears each command once, whether or not the Masterplan has its own ejector', async () => {
    const own = compileText(`${documented('replicode')}!load act.replicode\n`);
    const [added, written] = await Promise.all(
      [CART, own].map((each) => eventsOf({ device: rail() }, stepToEnd, each)),
    );
    expect(added?.filter(({ kind }) => kind === 'command')).toHaveLength(2);
    expect(written).toEqual(added);
  });

  test('takes the place of a world file', async () => {
    const world = 'state\n   cart.position 20\nsense position\non move [cart By:]\n   add cart.position By\n';
    const at = scratch({ 'cart.replicode': documented('replicode'), 'rail.world': world });
    const masterplan = compile(at('cart.replicode'), { load: [at('rail.world')] });
    const lastCommand = async (device?: Device): Promise<string | undefined> =>
      (await eventsOf({ device }, stepToEnd, masterplan)).findLast(({ kind }) => kind === 'command')?.text;
    expect([await lastCommand(), await lastCommand(rail())]).toEqual(['move(cart, 2)', 'move(cart, 12)']);
  });

  test('can refuse a command', async () => {
    const events = await eventsOf({ device: { ...rail(), act: () => false } }, (run) => run.step());
    expect(events.slice(1)).toMatchObject([{ kind: 'refused', command: '(cmd move [cart 3])', by: 'try_move' }]);
  });

  test('has random numbers that follow the seed', async () => {
    const device: Device = { ...rail(), sense: ({ random }) => [['cart', 'position', random()]] };
    const [a, again, b] = await Promise.all(
      [1, 1, 2].map((seed) => eventsOf({ device, settings: { seed } }, (run) => run.step())),
    );
    expect(again).toEqual(a);
    expect(b).not.toEqual(a);
  });
});
