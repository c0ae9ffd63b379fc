import { expect, test } from 'vitest';
import type { Item } from './learning.ts';
import { familiesOf, rowsOf, type Arrangement } from './rows.ts';

const item = (name: string, more: Partial<Item> = {}): Item => ({
  name,
  text: '',
  kind: 'model',
  needs: [],
  on: null,
  state: 'weak',
  learnedAtUs: 0,
  rating: { cnt: 1, sr: 1 },
  end: null,
  ...more,
});
const requirement = (name: string, on: string, needs: string[]) => item(name, { kind: 'requirement', on, needs });

const ITEMS = [
  item('guess', { state: 'deleted' }),
  item('near', { kind: 'state' }),
  item('push', { rating: { cnt: 4, sr: 0.5 } }),
  requirement('push_works', 'push', ['near', 'push']),
  item('pull'),
  requirement('pull_works', 'pull', ['near', 'pull']),
  requirement('mine_works', 'mine', []),
  item('later', { state: 'to-come' }),
];

function keys(how: Partial<Arrangement>): string[] {
  const families = familiesOf(new Map(ITEMS.map((each) => [each.name, each])));
  const all = { order: 'oldest' as const, filter: '', expanded: new Set<string>(), chosen: new Set<string>(), ...how };
  return rowsOf(families, all, ({ name }) => name).map(({ key }) => key);
}

test.each<[string, Partial<Arrangement>, string[]]>([
  ['what is deleted comes last, and what is to come not at all', {}, ['push', 'pull', 'mine_works', 'guess']],
  [
    'a model unfolds to its conditions',
    { expanded: new Set(['pull']), filter: 'pull' },
    ['pull', 'pull pull_works', 'pull near'],
  ],
  [
    'a filter finds a state under each model that needs it',
    { filter: 'NEAR' },
    ['push', 'push near', 'pull', 'pull near'],
  ],
  ['the best come first', { order: 'rate', filter: 'pu' }, ['pull', 'push']],
  ['what is chosen stays when the cursor goes back', { chosen: new Set(['later']), filter: 'later' }, ['later']],
])('%s', (_, how, expected) => expect(keys(how)).toEqual(expected));
