import type { ReactNode } from 'react';

export function LearnedPanel(): ReactNode {
  return null;
}
