/**
 * Asks the questions of one user, such as a panel.
 *
 * Invariant: at most one is in flight, and of those that came meanwhile only the latest is asked next. So a cursor that
 * is dragged, or a run that races, gets answers as fast as the reader gives them and nothing piles up.
 */
import { createStore } from 'zustand';
import type { Answer, Arguments, Query } from '../../protocol/recordings.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { recordingsApi, reopenIfLost } from './recording.ts';

export interface Question<Q extends Query> {
  readonly handle: number;
  readonly revision: number;
  readonly query: Q;
  readonly given: Arguments<Q>;
}

export interface Asked<Q extends Query> {
  /** The latest answer about this recording. It stays while the next one loads. */
  readonly data: Answer<Q> | undefined;
  /** `data` is not yet the answer to these arguments. It is false while a live recording only refreshes. */
  readonly isLoading: boolean;
  /** From 0 to 1, once a query has taken a while. */
  readonly progress: number | null;
  readonly fault: string | null;
}

/** A query that has taken this long shows its progress, and is cancelled if its answer is no longer wanted. */
const PATIENCE_MS = 250;
const UNASKED = { data: undefined, isLoading: false, progress: null, fault: null };

let tickets = 0;

export interface Watching {
  /** Cancels the work. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: number) => void;
}

/** For a command that asks once. */
export async function ask<Q extends Query>(
  { handle, query, given }: Omit<Question<Q>, 'revision'>,
  watching: Watching = {},
): Promise<Answer<Q>> {
  const send = (ticket: number): Promise<unknown> => recordingsApi().queryRecording({ handle, ticket, query, given });
  return (await withTicket(send, watching)) as Answer<Q>;
}

export async function withTicket<Result>(
  send: (ticket: number) => Promise<Result>,
  { signal, onProgress }: Watching,
): Promise<Result> {
  const api = recordingsApi();
  const ticket = tickets++;
  const look = async (): Promise<void> => {
    if (signal?.aborted) return api.cancelQuery(ticket);
    const progress = await api.queryProgress(ticket);
    if (progress !== null) onProgress?.(progress);
  };
  // A fault of the connection also fails the query itself.
  const timer = setInterval(() => void look().catch(() => undefined), PATIENCE_MS);
  try {
    return await send(ticket);
  } catch (error) {
    if (signal?.aborted !== true) void reopenIfLost();
    throw error;
  } finally {
    clearInterval(timer);
  }
}

export class Asker<Q extends Query> {
  readonly store = createStore<Asked<Q>>(() => UNASKED);
  private wanted: Question<Q> | null = null;
  private answered: Question<Q> | null = null;
  private flight: { readonly question: Question<Q>; readonly abort: AbortController } | undefined;

  /** With null it rests, and keeps what it has. */
  want(question: Question<Q> | null): void {
    this.wanted = question;
    if (this.flight && !isSameTopic(this.flight.question, question)) this.flight.abort.abort();
    if (question && this.answered && !isSameKind(question, this.answered)) this.forget();
    this.store.setState({ isLoading: question !== null && !isSameTopic(question, this.answered) });
    if (this.flight === undefined) void this.work();
  }

  forget(): void {
    this.answered = null;
    this.store.setState(UNASKED);
  }

  private async work(): Promise<void> {
    for (let question = this.wanted; question && !this.isAnswered(question); question = this.wanted) {
      const abort = new AbortController();
      this.flight = { question, abort };
      const onProgress = (progress: number): void => this.store.setState({ progress });
      const result = await ask(question, { signal: abort.signal, onProgress }).then(
        (data) => ({ data, fault: null }),
        (error: unknown) => (abort.signal.aborted ? undefined : { fault: messageOf(error) }),
      );
      this.store.setState({ progress: null });
      if (result === undefined || this.wanted === null || !isSameKind(question, this.wanted)) continue;
      this.answered = question;
      this.store.setState({ ...result, isLoading: !isSameTopic(question, this.wanted) });
    }
    this.flight = undefined;
  }

  private isAnswered(question: Question<Q>): boolean {
    return isSameTopic(question, this.answered) && question.revision === this.answered?.revision;
  }
}

function isSameKind<Q extends Query>(a: Question<Q>, b: Question<Q>): boolean {
  return a.handle === b.handle && a.query === b.query;
}

function isSameTopic<Q extends Query>(a: Question<Q>, b: Question<Q> | null): boolean {
  return b !== null && isSameKind(a, b) && JSON.stringify(a.given) === JSON.stringify(b.given);
}
