/** What the graph asks: how often each of its nodes has fired, and in which order. */
import { graphOfProgram } from '../../../analysis/graph/build.ts';
import { commandKey, type NodeKey } from '../../../analysis/graph/graph.ts';
import type { ObjectId } from '../../../terms/value.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { membersIn } from '../../../trace/fact-words.ts';
import type { IndexClass, TraceIndex } from '../../../trace/store.ts';
import type { Sliced } from '../../sliced.ts';
import type { Recording } from '../recording.ts';

const MODES = ['goal', 'simulated', 'real'] as const;
export type FiringMode = (typeof MODES)[number];

export interface Firing {
  readonly key: NodeKey;
  readonly atUs: number;
  readonly mode: FiringMode;
}

/** A command has no id, and goes by its key. */
type Actor = ObjectId | NodeKey;

const ACTORS_PER_SLICE = 2000;
const MOST_REPLAYED = 2000;
const MOST_SCANNED = 50_000;

/** `model-fired` comes with the prediction that is counted here, so it does not count again. */
function firingOf(event: TraceEvent): readonly [Actor, FiringMode] | undefined {
  switch (event.kind) {
    case 'command':
      return [commandKey(membersIn(event.fact.payload)[1] ?? ''), 'real'];
    case 'program-fired':
      return [event.by, 'real'];
    case 'drive-taken':
    case 'subgoal':
      return [event.by, 'goal'];
    case 'state-matched':
    case 'predicted':
    case 'assumed':
    case 'required':
    case 'branch-opened':
    case 'step':
      return [event.by, event.footing === 'simulated' ? 'simulated' : 'real'];
    default:
      return undefined;
  }
}

class Firings implements TraceIndex {
  /** Each firing is one number, of its `seq` and its mode, so they ascend. */
  readonly byActor = new Map<Actor, Column>();
  private keys: Map<ObjectId | null, NodeKey> | undefined;

  add(event: TraceEvent): void {
    const firing = firingOf(event);
    if (firing === undefined) return;
    let own = this.byActor.get(firing[0]);
    if (own === undefined) this.byActor.set(firing[0], (own = new Column()));
    own.push(event.seq * MODES.length + MODES.indexOf(firing[1]));
  }

  /** In the graph of the text that was run. What came later goes by its name, and an instance by its program's. */
  keyOf(actor: Actor, { program, names }: Recording): NodeKey {
    if (typeof actor === 'string') return actor;
    this.keys ??= new Map(
      (program ? graphOfProgram(program).nodes : []).flatMap((node) =>
        [node, ...(node.instances ?? [])].map(({ id }) => [id, node.key] as const),
      ),
    );
    const key = this.keys.get(actor) ?? names.nameOf(actor);
    if (key !== undefined) this.keys.set(actor, key);
    return key ?? '';
  }
}

/** The counts up to that time, and what fired in the frame that ends with it. */
function* activity(
  recording: Recording,
  atUs: number,
): Sliced<{ counts: [NodeKey, number][]; recent: [NodeKey, FiringMode][] }> {
  const { store, settings } = recording;
  const index = store.index(Firings);
  const start = store.seqAfter(atUs - 2 * settings.base_period) * MODES.length;
  const end = store.seqAfter(atUs) * MODES.length;
  const [counts, recent] = [new Map<NodeKey, number>(), new Map<NodeKey, FiringMode>()];
  let done = 0;
  for (const [actor, firings] of index.byActor) {
    if (++done % ACTORS_PER_SLICE === 0) yield done / index.byActor.size;
    const count = countBelow(firings.values, end);
    if (count === 0) continue;
    const [key, last] = [index.keyOf(actor, recording), firings.at(count - 1)!];
    counts.set(key, (counts.get(key) ?? 0) + count);
    if (last >= start) recent.set(key, MODES[last % MODES.length]!);
  }
  return { counts: [...counts], recent: [...recent] };
}

/** The first firings from that time on. One that repeats within an instant is given once. */
function firingOrder(recording: Recording, fromUs: number): Firing[] {
  const { store } = recording;
  const index = store.index(Firings);
  const first = store.seqAt(fromUs);
  const found = new Map<string, Firing>();
  for (const event of store.events(first, first + MOST_SCANNED)) {
    const firing = firingOf(event);
    if (firing === undefined) continue;
    const [key, mode, atUs] = [index.keyOf(firing[0], recording), firing[1], event.atUs];
    if (found.set(`${key} ${atUs} ${mode}`, { key, atUs, mode }).size === MOST_REPLAYED) break;
  }
  return [...found.values()];
}

export const GRAPH_QUERIES = { activity, firingOrder };
export const GRAPH_INDEXES: readonly IndexClass[] = [Firings];
