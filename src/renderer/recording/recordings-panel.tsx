import type { ReactNode } from 'react';

export function RecordingsPanel(): ReactNode {
  return null;
}
