import { Info, OctagonX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './icon-button.tsx';
import type { Notice } from './notices.ts';
import { dismiss, useNotices } from './notices.ts';

function accept(notice: Notice): void {
  dismiss(notice);
  notice.action?.act();
}

export function NoticeList(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <aside className="notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.text} className="notice">
          {notice.severity === 'error' ? <OctagonX className="error" /> : <Info className="accent" />}
          <p>{notice.text}</p>
          {notice.action && (
            <button type="button" className="button outlined" onClick={() => accept(notice)}>
              {notice.action.title}
            </button>
          )}
          <IconButton label="Dismiss" icon={X} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}
