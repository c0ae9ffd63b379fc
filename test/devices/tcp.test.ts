import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { framed } from '../../src/host/devices/framing.ts';
import { MessageType } from '../../src/host/devices/messages.ts';
import { resolveTarget } from '../../src/host/target/resolve-target.ts';
import { connectionsOf } from '../../src/engine/settings/connections.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { agent, CUBE, dataOf, described, ECHO, server, SETUP } from './simulator.ts';

const seed = (more = '') => scratch({ 'seed.replicode': ECHO + more })('seed.replicode');

test('the example simulator, in a process of its own, drives a run that then replays and explains itself', async () => {
  const record = scratch()('run.mprun');
  const run = agent('run', 'resources/tcp', '--for', '450ms', '--record', record);
  const simulator = promisify(execFile)(process.execPath, ['resources/tcp/simulator.mjs', String(await run.port())]);
  expect((await simulator).stdout).toContain('The cart is pushed to 13.');
  expect((await run.ended).exitCode).toBe(0);
  expect((await command('replay', record)).stderr).toContain('The replay is exact');
  const asked = await command('explain', record, '--why-not', 'parking');
  expect(asked).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('parking') });
  expect((await command('explain', record, '--why', 'push')).stdout).toContain('try_push');
});

test('in lock-step each DATA is one frame, however far ahead it is sent, and other messages take none', async () => {
  const run = agent('run', seed(), '--for', '60050ms');
  const simulator = (await run.join()).setUp().send({ messageType: MessageType.RECONNECT });
  simulator.positions(range(1, 2000));
  const { exitCode, saw, stderr } = await run.ended;
  expect(exitCode).toBe(0);
  expect(saw.slice(0, 600)).toEqual(range(1, 601).map((frame) => `${100 * frame} hand ${frame}`));
  expect(stderr).toContain('256 frames ahead, so it is held back');
  await simulator.closed;
  expect(simulator.heard.slice(0, 601)).toEqual(['START', ...range(1, 601).map((frame) => `${CUBE} ${frame}`)]);
});

test('bad messages and lost connections are told, and the run goes on with what comes next', async () => {
  const record = scratch()('run.mprun');
  const run = agent('run', seed(), '--for', '350ms', '--record', record);
  const first = (await run.join())
    .positions([9])
    .setUp({ ...SETUP, entities: { ...SETUP.entities, 'f\u001Bot': 7 }, commands: { ...SETUP.commands, mvoe: 8 } });
  first.socket.write(framed(Buffer.of(0xff, 0xff)));
  await first
    .send(dataOf({ metaData: described(), data: Buffer.alloc(5) }))
    .positions([1])
    .hears(2);
  first.socket.write('GET / HTTP/1.1\r\n\r\n');
  await first.closed;
  const second = (await run.join()).positions([2]);
  await second.hears(1);
  second.socket.end(Buffer.of(9, 0, 0));
  await second.closed;
  const third = (await run.join()).setUp({ ...SETUP, entities: { hand: 20, cube: 21 } }).positions([3, 4], 20);
  const { exitCode, saw, stderr } = await run.ended;
  expect([exitCode, ...saw.slice(0, 3)]).toEqual([0, '100 hand 1', '200 hand 2', '300 hand 3']);
  expect([second.heard, third.heard.slice(0, 2)]).toEqual([['2 2'], ['START', '21 3']]);
  for (const words of [
    'sent DATA before SETUP',
    'names that the sources lack: f\\u{1b}ot',
    'commands that the sources never name: mvoe.',
    'it is not a TCPMessage',
    'has a length of 5',
    'and the limit is 4 MiB, so it was cut off',
    'it hung up in the middle of a message',
  ]) {
    expect(stderr).toContain(words);
  }
  expect((await command('replay', record)).stderr).toMatch(/cut off[^]*The replay is exact/);
});

test('it dials and listens at once, takes a frame from each, and sends a command to who knows it', async () => {
  const { port, answer } = await server();
  const expectation = '; expect (cmd move [cube 2]) by 220ms\n';
  const run = agent('test', seed(expectation), '--for', '250ms', '--set', `server_configurations=127.0.0.1:${port}`);
  const sensor = (await answer()).setUp({ ...SETUP, commands: {} }).positions([1, 2, 3]);
  const motor = (await run.join()).setUp().positions([0, 0, 0], CUBE);
  expect(await run.ended).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('warning') });
  expect([sensor.heard, motor.heard.slice(0, 3)]).toEqual([['START'], ['START', '2 1', '2 2']]);
});

test('a command that cannot be sent is refused, and says why once', async () => {
  const run = agent('run', seed(), '--for', '250ms', '--json');
  (await run.join()).setUp({ ...SETUP, entities: { hand: 1 } }).positions([1, 2, 3]);
  const { stdout, stderr } = await run.ended;
  expect(stdout).toContain('"kind":"command-refused","command":"(cmd move [cube 2])"');
  expect(stderr.match(/was not sent the command move, because SETUP does not list the entity cube/g)).toHaveLength(1);
});

test('on the real clock only the latest frame counts', async () => {
  const run = agent('run', seed(), '--for', '20s', '--clock', 'real');
  const simulator = await run.join();
  simulator.socket.cork();
  simulator.setUp().positions([1, 2, 3]).socket.uncork();
  await simulator.hears(2);
  await run.says('only the latest counts');
  process.emit('SIGINT');
  expect((await run.ended).saw).toEqual([expect.stringContaining('hand 3')]);
});

test('tcp_timeout ends a wait, and a port that is in use ends the run', async () => {
  const silent = await agent('run', seed(), '--set', 'tcp_timeout=20').ended;
  expect(silent).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('0.02 s for a simulator to connect') });
  const { port } = await server();
  const taken = await agent('run', seed(), '--set', `client_configurations=${port}`).ended;
  expect(taken).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('the port is in use') });
});

test('Ctrl-C ends a run that waits', async () => {
  const run = agent('run', seed());
  const simulator = (await run.join()).setUp();
  await simulator.hears(1);
  process.emit('SIGINT');
  expect((await run.ended).stderr).toContain('Interrupted at');
  await simulator.closed;
});

test('a sweep says why it cannot use a simulator', async () => {
  const { exitCode, stderr } = await agent('profile', seed(), '--seeds', '2').ended;
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('This takes several runs')]);
});

test('settings.xml gives as many entries of each list as it counts, and its threads ask for the real clock', () => {
  const at = scratch({
    'seed.replicode': '',
    'settings.xml': `<AERAConfiguration><IODevice io_device="tcp_io_device"/><Load source_file_name="seed.replicode"/>
      <Init reduction_core_count="6"/>
      <TCPConfiguration number_of_servers="2" server_configurations="arm.example:1, [::1]:2,unused.example:3"
        number_of_clients="0" client_configurations="8080"/></AERAConfiguration>`,
  });
  const { settings, warnings } = resolveTarget(at('settings.xml'), {});
  expect([settings.clock, warnings]).toEqual(['real', []]);
  expect(connectionsOf(settings)).toEqual([
    { role: 'dial', host: 'arm.example', port: 1 },
    { role: 'dial', host: '::1', port: 2 },
  ]);
});
