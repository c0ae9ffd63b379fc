import type { ReactNode } from 'react';

export function ProfilerPanel(): ReactNode {
  return null;
}
