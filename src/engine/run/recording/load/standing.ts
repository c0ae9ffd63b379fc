/** How the agent stands at a moment: its load, its countermeasures, and what the meta-controller is doing. */
import { COUNTERMEASURES, NO_LEVELS, type Levels } from '../../../settings/countermeasures.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { EventOf, TraceEvent } from '../../../trace/event.ts';
import type { Recording } from '../recording.ts';
import { isOfKind, latestOf } from './latest.ts';
import { actionSentence } from './words.ts';

export type ControllerState =
  | 'off'
  /** It adds nothing to the levels that were chosen. */
  | 'watching'
  /** These two last until its next sample. */
  | 'escalating'
  | 'relaxing'
  | 'holding';

export interface Standing {
  /** Of the latest sample. Null before the first, and on the instant clock. */
  readonly load: number | null;
  readonly levels: Readonly<Levels>;
  /** By the settings, the user or a program. The meta-controller can only add to these. */
  readonly chosen: Readonly<Levels>;
  readonly controller: ControllerState;
  /** The latest time that countermeasures were moved. */
  readonly action: { readonly atUs: number; readonly seq: number; readonly sentence: string } | null;
}

type Moment = Pick<Standing, 'levels' | 'chosen'>;

const AT_FIRST: Moment = { levels: NO_LEVELS, chosen: NO_LEVELS };

export class LevelIndex {
  private readonly seqs = new Column();
  private readonly moments: Moment[] = [];

  add(event: TraceEvent): void {
    const { levels, chosen } = this.moments.at(-1) ?? AT_FIRST;
    if (event.kind === 'countermeasure') {
      const moved = { [event.name]: event.level };
      const isChoice = event.source === 'settings' || event.source === 'program';
      this.enter(event, { levels: { ...levels, ...moved }, chosen: isChoice ? { ...chosen, ...moved } : chosen });
    } else if (event.kind === 'changed' && event.change.kind === 'countermeasure') {
      this.enter(event, { levels, chosen: { ...chosen, [event.change.name]: event.change.level } });
    } else if (event.kind === 'sampled' && this.moments.length === 0) {
      // The events that set them may have made room for newer ones.
      this.enter(event, { levels: event.levels, chosen });
    }
  }

  before(seq: number): Moment {
    return this.moments[countBelow(this.seqs.values, seq) - 1] ?? AT_FIRST;
  }

  private enter({ seq }: TraceEvent, moment: Moment): void {
    this.seqs.push(seq);
    this.moments.push(moment);
  }
}

export function loadAt({ store }: Recording, atUs: number): number | null {
  return latestOf(store, 'sampled', store.seqAfter(atUs))?.load ?? null;
}

export function standing(recording: Recording, atUs: number): Standing {
  const { store, settings } = recording;
  const end = store.seqAfter(atUs);
  const { levels, chosen } = store.index(LevelIndex).before(end);
  const sample = latestOf(store, 'sampled', end);
  const last = latestOf(store, 'countermeasure', end);
  const controllerState = (): ControllerState => {
    if (settings.meta_controller.length === 0 || settings.clock === 'instant') return 'off';
    if (last?.source === 'controller' && last.seq > (sample?.seq ?? Infinity))
      return last.level > last.was ? 'escalating' : 'relaxing';
    return COUNTERMEASURES.some((name) => levels[name] > chosen[name]) ? 'holding' : 'watching';
  };
  const action = last && {
    atUs: last.atUs,
    seq: last.seq,
    sentence: actionSentence(recording, along(recording, last)),
  };
  return { load: sample?.load ?? null, levels, chosen, controller: controllerState(), action: action ?? null };
}

/** With those that the same actor moved in the same instant. */
function along({ store }: Recording, { atUs, source, by }: EventOf<'countermeasure'>): EventOf<'countermeasure'>[] {
  return [...store.select({ fromUs: atUs, toUs: atUs, kinds: ['countermeasure'] })]
    .filter((event) => isOfKind(event, 'countermeasure'))
    .filter((event) => event.source === source && event.by === by);
}
