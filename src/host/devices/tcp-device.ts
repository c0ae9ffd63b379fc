/** OpenAERA's `tcp_io_device`: any number of simulators, each of which adds its readings to every frame. */
import { setMaxListeners } from 'node:events';
import { noop } from 'es-toolkit';
import { TCP_LIMITS } from '../../engine/settings/tcp-limits.ts';
import type { OutsideDevice, OutsidePort } from '../../engine/run/outside/outside-device.ts';
import { connectionsOf } from '../../engine/settings/connections.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import type { Datum } from '../../engine/trace/outside.ts';
import type { HostedDevice } from './hosted-device.ts';
import { Peer } from './peer.ts';

/** In lock-step the run waits a moment for most frames, which is not worth showing. */
const SHOWN_AFTER_MS = 250;
/** Below the longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class TcpDevice implements HostedDevice, OutsideDevice {
  onNews: () => void = noop;
  waiting: string | null = null;
  private port: OutsidePort | undefined;
  private peers: Peer[] = [];
  private awaited: string | undefined;
  private timers: NodeJS.Timeout[] = [];
  private readonly closing = new AbortController();

  constructor(private readonly settings: Settings) {}

  readonly outside = (port: OutsidePort): OutsideDevice => {
    const { signal } = this.closing;
    setMaxListeners(0, signal);
    const context = { port, signal, isLockStep: this.settings.clock !== 'real', wake: () => this.onNews() };
    this.port = port;
    this.peers = connectionsOf(this.settings).map((connection) => new Peer(connection, context));
    return this;
  };

  tick(): void {
    for (const peer of this.peers) {
      for (const { object, attribute, value } of peer.takeFrame()) this.port?.sense(object, attribute, value);
    }
  }

  /** A command goes to every simulator that knows both it and its entity. */
  eject(name: string, args: readonly Datum[]): boolean {
    if (name === 'ready') {
      if (typeof args[0] !== 'string') this.peers[0]?.refuse(name, 'its first argument is not a string');
      else for (const peer of this.peers) peer.start();
      return typeof args[0] === 'string';
    }
    const reasons = this.peers.map((peer) => peer.send(name, args));
    if (reasons.includes(undefined)) return true;
    for (const [index, peer] of this.peers.entries()) peer.refuse(name, reasons[index]!);
    return false;
  }

  waitsFor(isFrameNext: boolean): string | undefined {
    const peer = this.peers.find((each) => each.waitsFor(isFrameNext) !== undefined);
    const awaited = peer?.waitsFor(isFrameNext);
    if (awaited !== this.awaited) this.watch(peer, awaited);
    return awaited;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.watch(undefined, undefined);
    await Promise.all(this.peers.map(({ closed }) => closed));
  }

  private watch(peer: Peer | undefined, awaited: string | undefined): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.awaited = awaited;
    this.waiting &&= awaited ?? null;
    if (!peer || awaited === undefined || this.closing.signal.aborted) return;
    const after = (ms: number, act: () => void): void =>
      void this.timers.push(setTimeout(act, Math.min(ms, LONGEST_TIMER_MS)));
    const waited = (ms: number): string => `The run has waited ${ms / 1000} s for ${awaited}`;
    const { tcp_timeout: timeoutMs } = this.settings;
    after(SHOWN_AFTER_MS, () => {
      this.waiting = awaited;
      this.onNews();
    });
    if (peer.isConnected) {
      after(TCP_LIMITS.silenceMs, () => peer.note('warning', 'tcp-silent', `${waited(TCP_LIMITS.silenceMs)}.`));
    }
    if (timeoutMs > 0) {
      after(timeoutMs, () => peer.note('error', 'tcp-timeout', `${waited(timeoutMs)}, which is its tcp_timeout.`));
    }
  }
}
