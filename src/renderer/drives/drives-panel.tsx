import type { ReactNode } from 'react';

export function DrivesPanel(): ReactNode {
  return null;
}
