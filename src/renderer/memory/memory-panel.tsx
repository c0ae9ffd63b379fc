import type { ReactNode } from 'react';

export function MemoryPanel(): ReactNode {
  return null;
}
