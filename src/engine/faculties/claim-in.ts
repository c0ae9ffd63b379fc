import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Value } from '../terms/value.ts';
import type { FacultyPort } from './faculty.ts';

/** That the payload holds in the frame so many ahead. */
export function claimIn({ nowUs, frameUs }: FacultyPort, ahead: number, payload: Value, confidence = 1): Claim {
  const afterUs = nowUs - (nowUs % frameUs) + ahead * frameUs;
  return makeClaim(false, payload, afterUs, afterUs + frameUs, confidence);
}
