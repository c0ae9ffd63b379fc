import { create } from 'zustand';
import { messageOf } from '../../protocol/rpc.ts';

export interface Notice {
  readonly severity: 'info' | 'error';
  readonly text: string;
  readonly action?: { readonly title: string; readonly act: () => void };
}

const MAX_NOTICES = 3;
const INFO_SHOWN_MS = 6000;

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

/** An error stays until it is dismissed. */
export function notify(severity: Notice['severity'], text: string, action?: Notice['action']): void {
  const notice = { severity, text, action };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text), notice].slice(-MAX_NOTICES),
  }));
  if (severity === 'info') setTimeout(dismiss, INFO_SHOWN_MS, notice);
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** Tells the user if `work` fails, as "`failure`: reason.", and then gives undefined. */
export async function attempt<Result>(failure: string, work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    notify('error', `${failure}: ${messageOf(error).replace(/\.$/, '')}.`);
    return undefined;
  }
}
