/** The names of automatic recordings sort by age. A file with any other name is the user's own. */
import { randomBytes } from 'node:crypto';
import { basename } from 'pathe';
import { RECORDING_EXTENSION } from '../../protocol/recordings.ts';

export function automaticName(): string {
  const time = new Date().toISOString().replaceAll(/[-:.]/g, '');
  return `run-${time}-${randomBytes(4).toString('hex')}${RECORDING_EXTENSION}`;
}

export function isAutomatic(path: string): boolean {
  return /^run-\d{8}T\d{9}Z-[\da-f]{8}\.mprun$/.test(basename(path));
}
