/** What the user has chosen in the World panel. It outlasts a run, since one tends to watch the same thing again. */
import { create } from 'zustand';
import type { SpaceCommand } from '../../protocol/world-commands.ts';

interface WorldView {
  /** The name of a picture, `plan` or `things`. While the world has no such view, its first is shown. */
  readonly tab: string | null;
  readonly search: string;
  readonly isActing: boolean;
  /** Set while the picture of a physical world is drawn. */
  readonly obeyInSpace?: (command: SpaceCommand) => void;
}

export const useWorldView = create<WorldView>(() => ({ tab: null, search: '', isActing: false }));
