/** Two open recordings from their first difference. Rows are fetched as they are scrolled to, and stay out of React state. */
import { createStore } from 'zustand';
import type { AlignedRow, Comparison, Place } from '../../engine/run/recording/compare.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { ask } from './asker.ts';

const PAGE_ROWS = 500;

interface Aligned {
  readonly comparison: Comparison | null;
  readonly progress: number | undefined;
  readonly count: number;
  readonly fault: string | null;
}

export class Alignment {
  readonly store = createStore<Aligned>(() => ({ comparison: null, progress: undefined, count: 0, fault: null }));
  readonly rows: AlignedRow[] = [];
  /** Null at the end, and while a page is on its way. */
  private next: Place | null = null;

  /** By their handles. */
  constructor(
    private readonly a: number,
    private readonly b: number,
  ) {}

  /** Gives the function that cancels it. */
  start(): () => void {
    const abort = new AbortController();
    const onProgress = (progress: number): void => this.store.setState({ progress });
    const question = { handle: this.a, query: 'firstDifference' } as const;
    ask({ ...question, given: [{ recording: this.b }] }, { signal: abort.signal, onProgress }).then(
      (comparison) => {
        if (abort.signal.aborted) return;
        this.next = comparison.difference;
        this.store.setState({ comparison });
        void this.fetchMore();
      },
      (error: unknown) => abort.signal.aborted || this.store.setState({ fault: messageOf(error) }),
    );
    return () => abort.abort();
  }

  async fetchMore(): Promise<void> {
    const from = this.next;
    if (from === null) return;
    this.next = null;
    try {
      const page = await ask({
        handle: this.a,
        query: 'alignedRows',
        given: [{ recording: this.b }, { from, limit: PAGE_ROWS }],
      });
      this.next = page.next;
      this.store.setState({ count: this.rows.push(...page.rows) });
    } catch (error) {
      this.store.setState({ fault: messageOf(error) });
    }
  }
}
