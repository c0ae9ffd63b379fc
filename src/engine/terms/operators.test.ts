import { expect, test } from 'vitest';
import { lastObject } from '../language/test-support.ts';
import { compileCode } from './evaluate.ts';
import { printValue } from './print.ts';

function evaluate(code: string) {
  const scope = { values: [], surroundings: { nowUs: 5000, random: () => 0.999 }, failure: undefined };
  const result = compileCode(lastObject(`(val ${code} 1) |[]`).members[0] ?? null)(scope);
  return result === undefined ? 'fails' : printValue(result, { digits: 6 });
}

test.each([
  ['(+ now 1.9)', '0s:5ms:1us'],
  ['(+ 2ms now)', '0s:7ms:0us'],
  ['(+ now now)', 'fails'],
  ['(+ now forever)', 'fails'],
  ['(- now 0s:7ms:0us)', '-2ms'],
  ['(- 1 1ms)', 'fails'],
  ['(* 100ms 0.29)', '29ms'],
  ['(* 2 1ms)', '2000'],
  ['(/ 1ms 3)', '333us'],
  ['(/ 1s 1ms)', '1000'],
  ['(/ 1 0us)', 'fails'],
  ['(/ 1 forever)', '0'],
  ['(- 1 forever)', '0'],
  ['(- forever forever)', 'forever'],
  ['exe', '0xa1000000'],
  ['(* forever -1)', '0'],
  ['(* forever 2)', 'forever'],
  ['(dis now 0s:7ms:0us)', '2ms'],
  ['(min 1ms 2ms)', '1ms'],
  ['(max 1 1ms)', 'fails'],
  ['(< 1ms now)', 'fails'],
  ['(= [1 (vec2 1 2)] [1 (vec2 1 2)])', 'true'],
  ['(= position color)', 'false'],
  ['(= position (ont 1))', 'true'],
  ['(ln 0)', 'fails'],
  ['(log (e10 3))', '3'],
  ['(rnd 200)', '198'],
  ['(is_sim self)', 'false'],
  ['(* 2 (vec3 1 2 3))', '(vec3 2 4 6)'],
  ['(+ (vec [1 2]) (vec [1]))', 'fails'],
  ['(+ (vec2 1 2) (vec3 1 2 3))', 'fails'],
  ['(dis (vec2 0 0) (vec2 3 4))', '5'],
  ['(* (quat 0 1 0 0) (quat 0 0 1 0))', '(quat 0 0 0 1)'],
  ['(/ (quat -1 0 0 0) (quat 0.707 0.707 0 0))', '(quat 0.71 -0.71 0 0)'],
  ['(dis (quat 1 0 0 0) (quat 0 1 0 0))', '3.14159'],
])('%s: %s', (code, expected) => {
  expect(evaluate(code)).toBe(expected);
});
