import type { ReactNode } from 'react';

export function ThresholdsPanel(): ReactNode {
  return null;
}
