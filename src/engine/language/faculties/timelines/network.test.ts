import { expect, test } from 'vitest';
import { compileText, findings } from '../../test-support.ts';

const DOOR = '["observes" [(mk.val door state [0 1] 1)]]';
const PURSUES = '["pursues" [[door state]]]';
const planner = (name: string, more = '') => `["planner" "${name}" ${DOOR} ${more}]`;
const meta = (names: string, name = 'm') => `["metaplanner" "${name}" ["manages" [${names}]]]`;
const TWO = `${planner('a')} ${planner('b')}`;
const seed = (network: string) => `!dfn (push :)
door:(ent 1) |[] state:(ont 1) |[] width:(ont 1) |[] airing:(ent 1) |[]
own:(icpp_pgm "timelines" [["network" [${network}]]] RUN_ALWAYS 0us VOLATILE SILENT 1) |[]
`;

test.for([
  ['["plannr" "a"]', '"plannr"', 'Did you mean "planner"?'],
  ['["planner"]', '["planner"]', 'Expected a component'],
  ['["reducer" "a"]', '"a"', 'a has no input'],
  [`${planner('a')} ["reducer" "a" ${DOOR}]`, '"a"', 'named "a" already'],
  [planner('a', '["horizn" 3]'), '"horizn"', 'planner has no setting "horizn". Did you mean "horizon"?'],
  [planner('a', '["components" 0]'), '0', 'from 1 to 256'],
  ['["reducer" "a" ["observes" [door]]]', 'door', 'Expected a command, or a reading'],
  ['["reducer" "a" ["observes" [(mk.val door width [3 "to" 1] 1)]]]', '[3 "to" 1]', 'a rising range'],
  [
    '["reducer" "a" ["observes" [(mk.val door state 0 1) (mk.val door state 1 1)]]]',
    '(mk.val door state 1 1)',
    'one place',
  ],
  [`${planner('first')} ${planner('b', '["buses" ["frist"]]')}`, '"frist"', 'Did you mean "first"?'],
  [`${planner('a', '["buses" ["b"]]')} ${planner('b')}`, '"b"', 'b must be written above a'],
  [planner('a', '["buses" ["a"]]'), '"a"', 'wired to itself'],
  [planner('a', '["predicts" [[door width]]]'), '[door width]', 'a does not observe "door width"'],
  [planner('a', '["acts" [(cmd push [door] 1)]]'), '(cmd push [door] 1)', 'plans only for a goal'],
  [planner('a', '["drives" [[airing [door width 1]]]]'), '[airing [door width 1]]', 'does not observe'],
  [planner('a', `${PURSUES} ["drives" [[airing [door state 2]]]]`), '[airing [door state 2]]', 'not among the values'],
  [`${planner('a', '["steers" ["b"]]')} ${planner('b', PURSUES)}`, '"b"', 'none of the readings that a "wants"'],
  [`${planner('a')} ${planner('b', '["steers" ["a"]]')}`, '"a"', 'a must be written below b'],
  [`${TWO} ${meta('"a"')}`, '"a"', 'two planners or more'],
  [`${TWO} ${meta('"a" "a"')}`, '"a"', 'named twice'],
  [`${planner('a')} ["reducer" "r" ${DOOR}] ${meta('"a" "r"')}`, '"r"', 'r is a reducer, not a planner'],
  [`${TWO} ${meta('"a" "b"')} ${meta('"b" "a"', 'n')}`, '"b"', 'managed by m already'],
  [
    `${planner('a')} ["planner" "b" ["observes" [(mk.val door width 1 1)]]] ${meta('"a" "b"')}`,
    '"b"',
    'cannot be compared',
  ],
  [
    `["reducer" "r" ${DOOR} ["components" 256]] ${planner('a', '["buses" ["r"]] ["past" 32] ["components" 256]')}`,
    '"a"',
    'two million',
  ],
])('the network %s is refused at %s', ([network, marked, words]) => {
  expect(findings(seed(network!))).toEqual([`faculty-setting 3: ${marked}`]);
  expect(compileText(seed(network!)).diagnostics[0]?.message).toContain(words);
});

test('a saved row of the wrong length is refused', () => {
  const saved = (row: string) => `${seed(TWO)}(mk.val own nil [["a" 1 2 [0] [[1 2] ${row}]]] 1) |[]`;
  expect(findings(saved('[3 4]'))).toEqual([]);
  expect(findings(saved('[3]'))).toEqual(['faculty-state 4: [3]']);
});
