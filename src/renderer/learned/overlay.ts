/** Which of the learned states and models the graph shows. */
import type { LearnedSchema } from '../../engine/analysis/promotion/promote.ts';
import type { Learned } from '../analysis/learned.ts';
import { isAlive, withNeeds, type Item } from './learning.ts';

/** They are compiled with every edit. Past this, the panel alone has the newer ones. */
const MOST_SHOWN = 2000;

/** What is alive or has failed, unless the Masterplan has it: then its own node stands for it. */
export function overlayOf(items: ReadonlyMap<string, Item>, schemas: ReadonlyMap<string, LearnedSchema>): Learned[] {
  // A failure is not worth a learned twin of what has been promoted.
  const isOnlyLearned = (name: string): boolean =>
    isAlive(items.get(name)) && schemas.get(name)?.existing === undefined;
  const isNews = (item: Item): boolean => {
    const hasFailed = item.end?.reason === 'failed' && item.needs.every(isOnlyLearned);
    return (isAlive(item) || hasFailed) && schemas.has(item.name) && schemas.get(item.name)?.existing === undefined;
  };
  const news = [...items.values()].filter(isNews).slice(0, MOST_SHOWN);
  const shown = withNeeds(
    news.map(({ name }) => name),
    items,
  );
  return [...items.values()].flatMap(({ name, state, rating }): Learned[] => {
    const text = shown.has(name) ? schemas.get(name)?.text : undefined;
    if (text === undefined) return [];
    const standing = state === 'deleted' ? 'failed' : state === 'secondary' ? 'phased-out' : 'active';
    return [{ name, text, state: standing, ...(rating && { rating: { successRate: rating.sr, count: rating.cnt } }) }];
  });
}
