import type { ReactNode } from 'react';

/** What a panel shows when it has nothing to show: how to fill it. */
export function Empty({ children, actions }: { children: ReactNode; actions?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p>{children}</p>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}
