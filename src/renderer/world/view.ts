/** What the user has chosen in the World panel. It outlasts a run, since one tends to watch the same thing again. */
import { create } from 'zustand';

interface WorldView {
  /** The name of a picture, `plan` or `things`. While the world has no such view, its first is shown. */
  readonly tab: string | null;
  readonly search: string;
  readonly isActing: boolean;
}

export const useWorldView = create<WorldView>(() => ({ tab: null, search: '', isActing: false }));
