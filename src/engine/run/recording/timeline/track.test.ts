import { groupBy, sortBy } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Track, type Item } from './track.ts';

const whole = (max: number) => fc.integer({ min: 0, max });
const drafts = fc.array(fc.record({ leadUs: whole(40), value: whole(99), actor: whole(30) }), {
  maxLength: 900,
  size: 'max',
});

function scan(items: readonly Item[], bucketUs: number, fromUs: number, toUs: number) {
  const sorted = sortBy(items, ['startUs']);
  const groups = Object.values(groupBy(sorted, ({ startUs }) => Math.floor(startUs / bucketUs)));
  const earlier = groups.findLastIndex(([first]) => first!.startUs < Math.floor(fromUs / bucketUs) * bucketUs);
  return groups
    .slice(Math.max(0, earlier))
    .filter(([first]) => first!.startUs <= toUs)
    .map((group) => {
      const values = group.map((item) => item.values[0]!);
      const isHighlighted = Number(group.some(({ actor }) => actor === 7));
      const plot = [Math.min(...values), Math.max(...values), values.at(-1)];
      return [group[0]!.startUs, group.at(-1)!.endUs, group.length, '', isHighlighted, ...plot];
    });
}

test('a summary is what a scan gives, also while items overtake those that were summed up', () => {
  const property = fc.property(drafts, whole(10), whole(500), whole(900), (all, power, fromUs, spanUs) => {
    const [track, items] = [new Track(1), new Array<Item>()];
    const resolution = { fromUs, toUs: fromUs + spanUs, bucketUs: 2 ** power };
    for (const [seq, { leadUs, value, actor }] of all.entries()) {
      items.push({ startUs: seq + leadUs, endUs: seq + 50, seq, actor, label: '', values: [value] });
      track.add(items[seq]!);
      if (seq % 50 === 0) track.summarise(resolution, []);
    }
    expect(track.summarise(resolution, [7])).toEqual(scan(items, resolution.bucketUs, fromUs, resolution.toUs));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a crowded bucket keeps its label only if all its items share it', () => {
  const track = new Track(0);
  const add = (startUs: number, label: string) =>
    track.add({ startUs, endUs: startUs + 1, seq: track.length, actor: 0, label, values: [] });
  const labels = () => track.summarise({ fromUs: 0, toUs: 99, bucketUs: 16 }, []).map((bucket) => bucket[3]);
  for (let atUs = 0; atUs < 32; atUs++) add(atUs, atUs < 16 ? 'open' : 'shut');
  add(40, 'open');
  add(40, 'lit');
  expect(labels()).toEqual(['open', 'shut', 'open, lit']);
  add(20, 'ajar');
  expect(labels()).toEqual(['open', '', 'open, lit']);
});
