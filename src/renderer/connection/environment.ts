/** What the host said about itself at the start, and the preferences that it keeps for the window. */
import type * as z from 'zod/mini';
import type { Environment, Example } from '../../protocol/contract.ts';
import { host } from './host.ts';

let loaded: Environment = { served: null, projectsFolder: '', examples: [], remembered: {} };

export async function loadEnvironment(): Promise<void> {
  loaded = await host().environment();
}

export function environment(): Environment {
  return loaded;
}

export function exampleAt(folder: string | null): Example | undefined {
  return loaded.examples.find((example) => example.folder === folder);
}

/** Undefined if nothing of that shape is stored, as after an upgrade. */
export function recall<Value>(key: string, shape: z.ZodMiniType<Value>): Value | undefined {
  try {
    return shape.parse(JSON.parse(loaded.remembered[key] ?? ''));
  } catch {
    return undefined;
  }
}

/** A preference that cannot be stored is not worth interrupting anyone for. */
export function remember(key: string, value: unknown): void {
  const text = JSON.stringify(value);
  if (loaded.remembered[key] === text) return;
  loaded = { ...loaded, remembered: { ...loaded.remembered, [key]: text } };
  void host()
    .remember(key, text)
    .catch(() => undefined);
}
