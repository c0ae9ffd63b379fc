/** What passes between a run and a device that lives outside it, as plain data. */
import type { Shown } from './shown.ts';

/** A Replicode value. `null` is `nil`, an array is a set, and `label` names an object of the sources. */
export type Datum =
  | number
  | boolean
  | string
  | null
  | readonly Datum[]
  | { readonly label: string }
  | { readonly class: string; readonly members: readonly Datum[] }
  | { readonly durationUs: number }
  | { readonly timestampUs: number };

/** What a device has to say to the user. An `error` ends the run. */
export interface DeviceNote {
  readonly kind: 'note';
  readonly severity: 'info' | 'warning' | 'error';
  readonly code: string;
  readonly message: string;
}

export type Delivery =
  | Readonly<{ kind: 'sense'; object: string; attribute: string; value: Datum; mode: 'periodic' | 'held' }>
  | Readonly<{ kind: 'show'; thing: string; attribute: string; value: Shown }>
  | DeviceNote;

/** What came of a frame, a command or a disturbance. One of which nothing came is not logged, but for the first. */
export interface DeviceAnswer {
  readonly kind: 'answer';
  /** How often the device had been called on before. */
  readonly call: number;
  readonly deliveries: readonly Delivery[];
  /** Whether a command was carried out, or the other arguments with which it was. */
  readonly done: boolean | readonly Datum[];
}
