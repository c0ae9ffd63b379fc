import { expect, test } from 'vitest';
import { claimText, outcomesIn, Seed, timeline } from './test-support.ts';

test.each([
  ['the weaker first', ['kiln fuel peat', 'kiln door ajar']],
  ['the stronger first', ['kiln door ajar', 'kiln fuel peat']],
])('of two conflicting predictions only the more confident stands: %s', (_, facts) => {
  const seed = new Seed(400)
    .model('warming', 'K fuel peat', 'K heat 700', { rating: '0 9 0.6' })
    .model('cooling', 'K door ajar', 'K heat 500', { rating: '0 9 0.9' });
  const run = seed.facts(100, facts.slice(0, 1)).facts(100, facts.slice(1)).facts(200, ['kiln heat 500']).run();
  expect(outcomesIn(run, 'prediction', 'cooling')).toEqual(['200 met']);
  expect(outcomesIn(run, 'prediction', 'warming')).toEqual([]);
});

test("the fact of an imdl has its prediction's confidence, and confidence falls through reuse", () => {
  const run = new Seed(300)
    .model('warming', 'K fuel peat', 'K heat 700', { rating: '0 9 0.5' })
    .model('smoking', '(imdl warming [] [K : :] : :)', 'K smoke thick', { rating: '0 9 0.5' })
    .facts(100, ['kiln fuel peat'])
    .run();
  expect(run.of('model-fired', 'warming').map(({ fact }) => fact.confidence)).toEqual([0.5]);
  expect(run.of('predicted', 'smoking').map(({ fact }) => fact.confidence)).toEqual([0.25]);
});

test('the input that fires a model also settles its earlier prediction', () => {
  const seed = new Seed(400).model('rising', 'K heat H', 'K heat Next', { forward: ['Next:(+ H 10)'] });
  const run = seed.facts(100, ['kiln heat 10']).facts(200, ['kiln heat 20']).facts(300, ['kiln heat 99']).run();
  expect(outcomesIn(run, 'prediction')).toEqual(['200 met', '300 failed']);
});

test('a model that feeds itself predicts only so far ahead', () => {
  const seed = new Seed(200).model('rising', 'K heat H', 'K heat Next', { forward: ['Next:(+ H 10)'] });
  const run = seed.facts(100, ['kiln heat 10']).run();
  expect(run.of('predicted').length).toBeGreaterThan(2);
  expect(run.of('predicted').length).toBeLessThan(20);
});

function glowing() {
  return new Seed(500).model('glowing', 'K fuel peat', 'K glow red', { rating: '1 9 1' });
}

test('a strong model assumes the cause of an effect that it did not predict', () => {
  const assumed = glowing().facts(200, ['kiln glow red']).run().of('assumed');
  expect(assumed.map(({ fact }) => [claimText(fact), fact.afterUs])).toEqual([['kiln fuel peat', 100_000]]);
});

test.each([
  ['a rival value', 'kiln fuel coal'],
  ['its denial', 'not kiln fuel peat'],
])('a cause is not assumed against %s', (_, known) => {
  expect(glowing().facts(100, [known]).facts(200, ['kiln glow red']).run().of('assumed')).toEqual([]);
});

test('a prediction that times out does not deny the cause that was seen', () => {
  const run = glowing().facts(100, ['kiln fuel peat']).run();
  expect(outcomesIn(run, 'prediction')).toEqual(['310 failed']);
  expect(timeline(run.of('assumed'))).toEqual([]);
});

test('a model loads after a running program in its output group, which hears its outcomes', () => {
  const seed = new Seed(300).program(['(fact (success ::) ::)'], [], ['(prb [1 "print" "held" []])'], 'senses');
  seed.model('warming', 'K fuel peat', 'K heat 700').facts(100, ['kiln fuel peat']).facts(200, ['kiln heat 700']);
  expect(seed.run().probes).toEqual(['200 held']);
});
