import { expect, test } from 'vitest';
import {
  learnedEntries,
  learnedEvidence,
  learnedRatings,
  learnedStandings,
} from '../../src/engine/run/recording/learned/catalogue.ts';
import { promotable } from '../../src/engine/run/recording/learned/promotable.ts';
import { Recording } from '../../src/engine/run/recording/recording.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEventBody } from '../../src/engine/trace/event.ts';
import { accepted, Project } from '../authoring/project.ts';
import { recorded } from './recorded.ts';

const learned = (model: number): TraceEventBody => ({
  kind: 'learned',
  model,
  name: 'guess',
  text: '(mdl [] [(fact a T0 T1 : :) (fact b T0 T1 : :)] [] [] [stdin] 0 1 1 1 1)',
  extractor: 'CTPX',
  evidence: [],
});

/** One event in each microsecond, from 1 on. */
function recordingOf(bodies: readonly TraceEventBody[]): Recording {
  const recording = new Recording(undefined, DEFAULT_SETTINGS);
  recording.store.append(bodies.map((body, seq) => ({ ...body, seq, atUs: seq + 1 })));
  return recording;
}

test('a model stands at each time as its events up to then say, also when it is learned again', () => {
  const recording = recordingOf([
    learned(7),
    { kind: 'rated', model: 7, strength: 1, cnt: 9, sr: 0.9 },
    { kind: 'phased-out', model: 7 },
    { kind: 'phased-in', model: 7 },
    { kind: 'deleted', model: 7, reason: 'idle' },
    learned(8),
  ]);
  const standings = [0, 1, 2, 3, 4, 5, 6].flatMap((atUs) => learnedStandings(recording, atUs));
  expect(standings.map(({ state, rating, end }) => [state, rating?.cnt, end?.reason].join(' ').trim())).toEqual([
    'to-come',
    'weak 1',
    'strong 9',
    'secondary 9',
    'strong 9',
    'deleted 9 idle',
    'weak 1',
  ]);
  expect(finish(promotable(recording, { names: 'all', atUs: 5 }))).toEqual([]);
});

test('a long history of ratings is thinned, and keeps both ends', () => {
  const rated = Array.from(
    { length: 999 },
    (_, at) => ({ kind: 'rated', model: 7, strength: 0, cnt: at + 2, sr: 1 }) as const,
  );
  const { guess = [] } = learnedRatings(recordingOf([learned(7), ...rated]), { names: ['guess'], atUs: 500 });
  expect([guess.length, guess[0]?.cnt, guess.at(-1)?.cnt]).toEqual([60, 1, 500]);
});

test('entries tell what rests on what, and evidence leads to the events that brought it', async () => {
  const { recording } = recorded(await Project.from('learning'));
  const [state, model, requirement] = learnedEntries(recording, {}).items;
  expect([state?.kind, model?.kind]).toEqual(['state', 'model']);
  expect(requirement).toMatchObject({ kind: 'requirement', on: model!.name, needs: [state!.name, model!.name] });
  const cause = learnedEvidence(recording, model!.name, Infinity)?.facts.find(({ words }) => words.includes('slew'));
  expect(recording.store.event(cause?.seq ?? -1)).toMatchObject({ fact: { payload: '(cmd slew [hook 30])' } });
  const kin = finish(promotable(recording, { names: [model!.name], atUs: Infinity }));
  expect(kin).toMatchObject([state, model, requirement].map((entry) => ({ name: entry!.name })));
});

test('a recording that has lost its start still gives all that was learned', async () => {
  const project = await Project.from('learning');
  const { recording } = recorded(project, {}, 600_000);
  expect(learnedEntries(recording, {}).total).toBe(0);
  const models = finish(promotable(recording, { names: 'all', atUs: recording.endUs }));
  expect(accepted(project.ask('promote', { learned: { models, sources: {} }, names: 'all' })).added).toHaveLength(5);
});
