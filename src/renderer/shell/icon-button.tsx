import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly icon: LucideIcon;
  /** For a button that switches something on and off. */
  readonly isOn?: boolean;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

export function IconButton({ label, icon: Icon, isOn, disabled, onClick }: Props): ReactNode {
  return (
    <button
      type="button"
      className="button icon-only"
      title={label}
      aria-label={label}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
