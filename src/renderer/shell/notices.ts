import { create } from 'zustand';
import { messageOf } from '../../protocol/rpc.ts';

export interface Notice {
  readonly severity: 'info' | 'error';
  readonly text: string;
  readonly action?: { readonly title: string; readonly act: () => void };
  /** What a failure is about. A subject has one notice at most, that of the latest attempt. */
  readonly subject?: object;
}

const MAX_NOTICES = 3;
const INFO_SHOWN_MS = 6000;

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

/** An error stays until it is dismissed. */
export function notify(severity: Notice['severity'], text: string, action?: Notice['action']): void {
  show({ severity, text, action });
}

function show(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== notice.text), notice].slice(-MAX_NOTICES),
  }));
  if (notice.severity === 'info') setTimeout(dismiss, INFO_SHOWN_MS, notice);
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

export function withdraw(subject: object): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.subject !== subject) }));
}

/** Tells the user if `work` fails, as "`failure`: reason.", and then gives undefined. */
export async function attempt<Result>(
  failure: string,
  work: Promise<Result>,
  subject?: object,
): Promise<Result | undefined> {
  if (subject !== undefined) withdraw(subject);
  try {
    return await work;
  } catch (error) {
    show({ severity: 'error', text: `${failure}: ${messageOf(error).replace(/\.$/, '')}.`, subject });
    return undefined;
  }
}
