import type { ObjectId } from '../terms/value.ts';

/** `path` lists the models that the generator stands for, in the order that facts flow. */
export type CompactionEvent = Readonly<{
  kind: 'compacted' | 'restored';
  generator: ObjectId;
  path: readonly ObjectId[];
}>;
