/** What the Explain panel is asked. Any panel may ask. */
import { create } from 'zustand';
import { showPanel } from '../shell/layout.ts';

export type Question = Readonly<
  /** `seq` is that of an event of the current recording. */
  | { kind: 'why'; seq: number }
  /** `name` labels a drive's entity, a model, a state or a program. Without one, or a time, the first failure is meant. */
  | { kind: 'why-not'; name?: string; atUs?: number }
  | { kind: 'not-learned'; atUs: number; object?: string; attribute?: string }
>;

export const useQuestion = create<{ question: Question | null }>(() => ({ question: null }));

export function explain(question: Question): void {
  useQuestion.setState({ question });
  showPanel('explain');
}
