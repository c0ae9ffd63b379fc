/** A gesture can turn out to be impossible at any depth. Its query then answers with the reason. */
import type { Refusal } from '../editor/changes.ts';

class Refused extends Error {}

export function refuse(reason: string): never {
  throw new Refused(reason);
}

export function orRefusal<Answer>(attempt: () => Answer): Answer | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.message };
    throw error;
  }
}
