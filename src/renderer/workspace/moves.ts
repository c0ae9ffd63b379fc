/** The files and folders that have been renamed or moved in this window, oldest first. */
import { create } from 'zustand';
import type { Move } from '../../protocol/references.ts';

export const useMoves = create<{ moves: readonly Move[] }>(() => ({ moves: [] }));
