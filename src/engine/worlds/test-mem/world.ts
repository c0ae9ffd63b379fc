import type { DevicePort } from '../../executive/device.ts';
import type { Expression, ObjectValue, Value } from '../../terms/value.ts';
import type { Shown } from '../../trace/shown.ts';

/** One of the worlds of `test_mem`, once a command has woken it and named its object. */
export interface World {
  tick(): void;
  /** @returns the command that was carried out, or nothing to refuse it */
  obey(name: string, argument: Value | undefined, command: Expression): Expression | undefined;
  /** By attribute. */
  readonly state: Readonly<Record<string, Shown>>;
  /** `attribute` is in `state`. @returns what the value has to be, if it does not fit */
  disturb(attribute: string, value: Shown): string | undefined;
}

export interface WorldKind {
  /** The string by which `ready` wakes it. */
  readonly readyName?: string;
  readonly commands: readonly string[];
  /** Nothing, if the sources lack a label that the world needs. */
  wake(port: DevicePort, object: ObjectValue): World | undefined;
}

/** The objects with these labels, if all exist. */
export function lookUp(port: DevicePort, labels: readonly string[]): ObjectValue[] | undefined {
  const objects = labels.flatMap((label) => port.labelled(label) ?? []);
  return objects.length === labels.length ? objects : undefined;
}
