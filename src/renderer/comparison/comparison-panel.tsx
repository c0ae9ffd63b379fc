import type { ReactNode } from 'react';

export function ComparisonPanel(): ReactNode {
  return null;
}
