/** What has been typed into the inspector and is not in the text. It waits there while the author looks elsewhere. */
import { omit } from 'es-toolkit';
import { create } from 'zustand';
import type { Gesture } from '../../engine/analysis/authoring/gesture.ts';
import { perform } from '../graph/perform.ts';

interface Draft {
  /** What the field held. Once the text says otherwise, the draft is of something that is gone. */
  readonly base: string;
  readonly text: string;
  readonly isSent?: true;
  readonly fault?: string;
}

export const useDrafts = create<Readonly<Record<string, Draft | undefined>>>(() => ({}));

export function dropDraft(id: string): void {
  useDrafts.setState((drafts) => omit(drafts, [id]), true);
}

/** Does nothing for a draft that has been sent as it is. */
export async function sendDraft(id: string, gestureFor: (text: string) => Gesture): Promise<void> {
  const draft = useDrafts.getState()[id];
  if (draft === undefined || draft.isSent) return;
  if (draft.text.trim() === draft.base) return dropDraft(id);
  const sent: Draft = { ...draft, isSent: true };
  useDrafts.setState({ [id]: sent });
  const fault = await perform(gestureFor(draft.text));
  if (useDrafts.getState()[id] !== sent) return;
  if (fault === undefined) dropDraft(id);
  else useDrafts.setState({ [id]: { ...draft, fault } });
}

export function isTypedIn(element: EventTarget | null): boolean {
  return element instanceof Element && element.matches(':is(input, textarea):not([data-settled] *)');
}
