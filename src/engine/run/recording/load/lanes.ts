/** The timeline's lanes for the load, and for what is done about it. */
import { MILLISECOND_US } from '../../../terms/time.ts';
import type { Sample } from '../../../trace/load.ts';

export const COUNTERMEASURES_LANE = 'Countermeasures';

interface Plot {
  /** Also the key of its lane. */
  readonly title: string;
  readonly unit: string;
  /** Its axis takes in this as well as zero, so that little does not look like much. */
  readonly full?: number;
  readonly valueOf: (sample: Sample) => number;
}

export const PLOTS: readonly Plot[] = [
  { title: 'Load', unit: '%', full: 100, valueOf: ({ load }) => Math.round(1000 * load) / 10 },
  { title: 'Reduction latency', unit: ' ms', valueOf: (sample) => sample.reductionLatencyUs / MILLISECOND_US },
  { title: 'Time ahead', unit: ' ms', valueOf: ({ aheadUs }) => aheadUs / MILLISECOND_US },
  { title: 'Queue depth', unit: '', valueOf: ({ queueDepth }) => queueDepth },
  { title: 'Memory', unit: ' views', valueOf: ({ memory }) => memory },
];
