import { Info, OctagonX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './icon-button.tsx';
import { dismiss, useNotices } from './notices.ts';

export function NoticeList(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <aside className="notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.text} className="notice">
          {notice.severity === 'error' ? <OctagonX className="error" /> : <Info className="accent" />}
          <p>{notice.text}</p>
          <IconButton label="Dismiss" icon={X} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}
