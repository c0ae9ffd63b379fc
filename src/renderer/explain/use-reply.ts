/** Puts a question to a recording once. A live recording does not ask it again, since an answer may cost a replay. */
import { useEffect, useState } from 'react';
import type { Reply } from '../../engine/run/recording/explain/explain.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { ask } from '../recording/asker.ts';
import { useRecordings } from '../recording/recording.ts';
import type { Question } from './question.ts';
import { recordedTextOf, type RecordedText } from './recorded-text.ts';

export interface Replied {
  readonly state: 'replied';
  readonly handle: number;
  readonly reply: Reply;
  readonly ran: RecordedText;
  /** How far the recording went. */
  readonly endUs: number;
}

type Inquiry = Replied | Readonly<{ state: 'working'; progress: number | null } | { state: 'failed'; reason: string }>;

/** So that going back and forward, or moving the panel, replays nothing. */
const replies = new WeakMap<Question, Replied>();

export function knownReply(question: Question, handle: number): Replied | undefined {
  const known = replies.get(question);
  return known?.handle === handle ? known : undefined;
}

/** The work is cancelled when the component goes. */
export function useReply(question: Question, handle: number): Inquiry {
  const [inquiry, setInquiry] = useState<Inquiry>(knownReply(question, handle) ?? { state: 'working', progress: null });
  useEffect(() => {
    if (knownReply(question, handle)) return undefined;
    const abort = new AbortController();
    const show = (next: Inquiry): void => {
      if (!abort.signal.aborted) setInquiry(next);
    };
    void inquire(question, handle, abort.signal, (progress) => show({ state: 'working', progress })).then(show);
    return () => abort.abort();
  }, [question, handle]);
  return knownReply(question, handle) ?? inquiry;
}

async function inquire(
  question: Question,
  handle: number,
  signal: AbortSignal,
  onProgress: (progress: number) => void,
): Promise<Inquiry> {
  const endUs = useRecordings.getState().current?.open?.endUs ?? 0;
  try {
    const [reply, ran] = await Promise.all([
      ask({ handle, query: 'explain', given: [question] }, { signal, onProgress }),
      recordedTextOf(handle),
    ]);
    const replied = { state: 'replied', handle, reply, ran, endUs } as const;
    replies.set(question, replied);
    return replied;
  } catch (error) {
    return { state: 'failed', reason: messageOf(error) };
  }
}
