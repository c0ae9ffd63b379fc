/** The profile of the recording that is shown, and how it is looked at. A profile's size follows the Masterplan, not the run. */
import { create } from 'zustand';
import type { Measure, Owner, Profile } from '../../engine/run/profile/profile.ts';
import type { Span } from '../../engine/run/profile/profiler.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { goTo } from '../explain/places.tsx';
import { recordedTextOf, type RecordedText } from '../explain/recorded-text.ts';
import { useSelection } from '../graph/selection.ts';
import { ask } from '../recording/asker.ts';
import { useRecordings } from '../recording/recording.ts';
import { notify } from '../shell/notices.ts';
import { shownRange } from '../timeline/view.ts';

/** `surge` is the busiest stretch, and `shown` what the timeline shows. */
export type Stretch = 'whole' | 'surge' | 'shown' | Span;

interface Profiling {
  readonly stretch: Stretch;
  readonly status: 'unasked' | 'working' | 'done' | 'cancelled' | 'failed';
  /** From 0 to 1, once it has taken a while. */
  readonly progress: number | undefined;
  readonly fault: string | null;
  /** It stays while another stretch of the same recording is profiled. */
  readonly profile: Profile | null;
  readonly ran: RecordedText | null;
  /** It was taken while the run went on. */
  readonly isPartial: boolean;
}

const UNASKED: Profiling = {
  stretch: 'whole',
  status: 'unasked',
  progress: undefined,
  fault: null,
  profile: null,
  ran: null,
  isPartial: false,
};
const NO_SURGE = 'No stretch is busier than the rest. Only the budgeted and the real clock measure load.';

export const useProfiling = create<Profiling>(() => UNASKED);
export const useLook = create<{ measure: Measure; showsHeat: boolean }>(() => ({ measure: 'work', showsHeat: true }));

let underWay: AbortController | undefined;

export async function takeProfile(stretch: Stretch): Promise<void> {
  const open = useRecordings.getState().current?.open;
  if (!open?.isReady) return notify('info', 'Run a Masterplan first, or open a recording.');
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  const show = (state: Partial<Profiling>): void => {
    if (!signal.aborted) useProfiling.setState(state);
  };
  show({ stretch, status: 'working', progress: undefined, fault: null });
  try {
    const { handle, isLive } = open;
    const span = await spanOf(stretch, handle);
    if (span === null && stretch === 'surge') {
      notify('info', NO_SURGE);
      show({ stretch: 'whole' });
    }
    const asking = ask(
      { handle, query: 'profile', given: [span] },
      { signal, onProgress: (progress) => show({ progress }) },
    );
    const [profile, ran] = await Promise.all([asking, recordedTextOf(handle)]);
    show({ status: 'done', profile, ran, isPartial: isLive });
  } catch (error) {
    show({ status: 'failed', fault: messageOf(error), profile: null });
  }
}

async function spanOf(stretch: Stretch, handle: number): Promise<Span | null> {
  if (stretch === 'whole') return null;
  if (stretch === 'surge') return ask({ handle, query: 'surge', given: [] });
  const { fromUs, toUs } = stretch === 'shown' ? shownRange() : stretch;
  return { fromUs: Math.max(0, Math.round(fromUs)), toUs: Math.max(0, Math.round(toUs)) };
}

export function cancelProfile(): void {
  underWay?.abort();
  if (useProfiling.getState().status === 'working') useProfiling.setState({ status: 'cancelled' });
}

/** Makes it the window's selection, and shows its source. With `focus` the keyboard goes there too. */
export async function choose({ name, kind, location }: Owner, focus: boolean = false): Promise<void> {
  if (kind === 'other') return;
  useSelection.setState({ key: name });
  if (location) await goTo(useProfiling.getState().ran, location, focus);
}

useRecordings.subscribe(({ current }, before) => {
  if (current?.path === before.current?.path) return;
  underWay?.abort();
  useProfiling.setState(UNASKED);
});
