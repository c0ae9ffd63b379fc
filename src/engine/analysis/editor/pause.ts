/** Problems are looked for once typing has paused for this long, so that half a name is not marked as unknown. */
export const PAUSE_IN_TYPING_MS = 150;
