import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly onClick: () => void;
}

export function IconButton({ label, icon: Icon, onClick }: Props): ReactNode {
  return (
    <button type="button" className="button icon-only" title={label} aria-label={label} onClick={onClick}>
      <Icon />
    </button>
  );
}
