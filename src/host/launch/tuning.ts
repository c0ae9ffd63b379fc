// Node's own modules lose their bytecode once a flag has changed, so those that every program needs come first.
import 'node:child_process';
import 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

/**
 * A run has hundreds of warm functions and no hot loop. By default V8 copies the same helpers into each of them, and is
 * still compiling when a short run ends. With only small functions inlined it needs half as long, and long runs are no
 * slower. Nearly all that the compiler allocates survives, so the young generation goes to its full size in one step.
 */
const FLAGS = [
  '--max-inlined-bytecode-size-cumulative=0',
  '--max-inlined-bytecode-size-small=75',
  '--no-turbo-loop-peeling',
  // An inlined `map` makes another kind of array than the built-in one, which undoes the code that meets both.
  '--no-turbo-inline-array-builtins',
  '--semi-space-growth-factor=16',
  // Optimising Rapier takes over a second and 100 MB, which only a run of many minutes would earn back.
  '--no-wasm-dynamic-tiering',
  '--no-wasm-tier-up',
];

/** Flags belong to one version of V8. Those after Node 20's have a quick middle tier of their own. */
export function tuneV8(): void {
  // Node loads this module when it is first used, and the bundler would drop a bare import of it.
  performance.now();
  if (process.versions.node.startsWith('20.')) setFlagsFromString(FLAGS.join(' '));
}
