import type { ReactNode } from 'react';

export function MonitoringPanel(): ReactNode {
  return null;
}
