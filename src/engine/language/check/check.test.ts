import { describe, expect, test } from 'vitest';
import { Binder, Expression, isSet, Labelled, Path, Variable, Wildcard, type Value } from '../../terms/value.ts';
import { variablesOf } from '../../terms/variables.ts';
import { compileText, findings, lastObject, printLast, programOf } from '../test-support.ts';

const program = (inputs: string, guards = '', productions = ''): string =>
  `p:(pgm [] [${inputs}] [${guards}] [${productions}] 1) |[]`;
const model = (template: string, patterns: string, guards = ''): string =>
  `(mdl [${template}] [${patterns}] [${guards}] [] [] 1 1 1 1 1)`;
const SIDES = '(fact (mk.val X: color A: :) T: : : :) (fact (mk.val X color B: :) T: ::)';

/** Descends through sets, members and labels. */
function at(value: Value | undefined, ...indexes: number[]): Value | undefined {
  return indexes.reduce((outer, index) => {
    const inner = outer instanceof Labelled ? outer.value : outer;
    return inner instanceof Expression ? inner.members[index] : isSet(inner) ? inner[index] : undefined;
  }, value);
}

const variables = (code: Value): string[] => variablesOf(code).map(({ name, index }) => `${name}${index}`);

describe('values', () => {
  test('a label is its object, and an object written in place is not one', () => {
    const { definitions } = programOf('a:(ent 1) |[]\n(fact (val a 1) now GIGASEC 1 1) [[0 now 1 forever stdin nil]]');
    const [a, fact] = definitions.slice(-2);
    expect(at(fact!.object, 0, 0)).toBe(a!.object);
    expect(at(fact!.object, 0)?.constructor).toBe(Expression);
    expect(fact!.views).toMatchObject([
      [0, { cls: { name: '_now', kind: 'operator' } }, 1, Infinity, { label: 'stdin' }, null],
    ]);
    expect(definitions.every(({ object }, index) => object.id === index)).toBe(true);
  });

  test('a site leads to the text of an expression, or to the use of its macro', () => {
    const compiled = programOf('\na:(val [(+ 1 2) now] 1)\n|[]');
    const { object } = compiled.definitions.at(-1)!;
    const sites = [object, at(object, 0, 0), at(object, 0, 1)].map((each) =>
      compiled.locate((each as Expression).site),
    );
    expect(sites).toMatchObject([
      { file: 'seed', line: 2, column: 1, endLine: 3, endColumn: 4 },
      { line: 2, column: 9, endColumn: 16 },
      { line: 2, column: 17, endColumn: 20 },
    ]);
  });

  test('in a program, declaring a name again hides the first variable', () => {
    const object = lastObject(program('(ptn f:(val [x: x:] ::) [])', 'y:(+ x 1)', 'y'));
    expect(variables(object.members)).toEqual(['f0', 'x1', 'x2', 'y3']);
    expect(at(object, 1, 0, 0, 0, 1)).toStrictEqual(new Binder(new Variable('x', 2)));
    expect(at(object, 2, 0, 0)).toBe((at(object, 1, 0, 0, 0, 1) as Binder).variable);
    expect(at(object, 1, 0, 0, 1)).toBe(Wildcard.REST);
  });

  test('in a model, one name is one variable, numbered from the template', () => {
    const object = lastObject(`${model('B:', SIDES, 'B:(+ A 1)')} |[]`);
    expect(variables(object.members)).toEqual(['B0', 'X1', 'A2', 'T3']);
    expect(at(object, 1, 0, 0, 0)).toBeInstanceOf(Variable);
    expect((at(object, 2, 0) as Labelled).variable).toBe(at(object, 0, 0));
  });

  test('a global label yields to a variable of a program, but not to one of a model', () => {
    expect(at(lastObject(program('(ptn (val self: :) [])', '', 'self')), 3, 0)).toBeInstanceOf(Variable);
    expect(at(lastObject('(cst [self:] [self] [] [] [] 1) |[]'), 1, 0)).toMatchObject({ label: 'self' });
  });

  test('the models that a program builds share its variables and have their own', () => {
    const built = `(inj [${model('n', SIDES)} []])`;
    const object = lastObject(program('(ptn (val n: :) [])', '', `${built} ${built}`));
    expect(variables(object.members)).toEqual(['n0', 'X1', 'A2', 'T3', 'B4', 'X5', 'A6', 'T7', 'B8']);
  });

  test('outside a program, a local label stands for its value', () => {
    expect(printLast('(val [a:(vec2 1 2) a] 1) |[]')).toBe('(val [(vec2 1 2) (vec2 1 2)] 1)');
  });

  test('a program and a group may name themselves', () => {
    const group = lastObject('g:(std_grp 1 0 0 0 [g]) [[0 now 0 1 g nil false 0]]');
    expect(at(group, 30, 0)).toBe(group);
    const pgm = lastObject(program('', '', 'p'));
    expect(at(pgm, 3, 0)).toBe(pgm);
  });

  test.each([
    ['this.vw.act', ['vw', 6]],
    ['f.before', [2]],
    ['v.z', [2]],
    ['f.vw.grp.vw.vis', ['vw', 4, 'vw', 7]],
    ['f.obj.vw.act', [0, 'vw', 6]],
    ['primary.act_thr', [2]],
    ['f.mks', ['mks']],
  ])('the path %s', (path, steps) => {
    const value = at(lastObject(program('(ptn f:(fact v#vec3: ::) [])', '', path)), 3, 0) as Path;
    expect(value.steps.map((step) => (step.kind === 'member' ? step.index : step.kind))).toEqual(steps);
  });
});

describe('one mistake is one finding', () => {
  const instance = (code: string): string => `(ipgm ${code} [] true 0us true false 1) |[]`;

  test.each([
    ['(bottle 1) |[]', 'unknown-class 1: bottle'],
    ['(cmd fly [] 1) |[]', 'unknown-function 1: fly'],
    ['(val b 1) |[]\nb:(ent 1) |[]', 'used-before-definition 1: b'],
    ['self:(ent 1) |[]', 'duplicate-label 1: self:'],
    ['a:(val a 1) |[]', 'self-reference 1: a'],
    ['2nd:(ent 1) |[]', 'bad-name 1: 2nd:'],
    ['a.b:(ent 1) |[]', 'bad-name 1: a.b:'],
    ['(mk.val self color 1) |[]', 'member-count 1: (mk.val self color 1)'],
    ['(val (+ 1) 1) |[]', 'member-count 1: (+ 1)'],
    ['(fact self EPOCH 100ms 1 1) |[]', 'wrong-type 1: 100ms'],
    ['(ent nil) |[]', 'wrong-type 1: nil'],
    ['(ent self) |[]', 'wrong-type 1: self'],
    ['(mk.val self (vec2 1 2) 1 1) |[]', 'wrong-type 1: (vec2 1 2)'],
    ['(ent 1) [[0 1 now 1 root nil]]', 'wrong-type 1: 1'],
    ['(cst [] (id []) [] [] [] 1) |[]', 'wrong-type 1: (id [])'],
    ['(val (1 2) 1) |[]', 'missing-head 1: (1 2)'],
    ['(val (_obj 1 1) 1) |[]', 'not-a-head 1: _obj'],
    ['(vec2 1 2) |[]', 'not-an-object 1: (vec2 1 2)'],
    ['(ent 1)\n(ent 1) |[]', 'missing-views 1: (ent 1)'],
    ['(ent 1) [0 now 0 1 root nil]', 'bad-views 1: 0'],
    ['(ent 1) [[0 now 0 1 self nil]]', 'not-a-group 1: self'],
    ['(ent 1) [[0 now 0 1 nil nil]]', 'not-a-group 1: nil'],
    ['(std_grp 1 0 0 0 []) [[0 now 0 1 root nil]]', 'member-count 1: [0 now 0 1 root nil]'],
    ['(val : 1) |[]', 'misplaced-wildcard 1: :'],
    ['(val this 1) |[]', 'misplaced-this 1: this'],
    ['(val root.vw.sln 1) |[]', 'unknown-member 1: root.vw.sln'],
    [instance('self'), 'not-a-program 1: self'],
    ['(icpp_pgm "autofocus" [] true 0us true false 1) |[]', 'unknown-native-program 1: "autofocus"'],
    [program('', '', '[x: x]'), 'misplaced-variable 1: x:'],
    [program('(ptn (fact :: :) [])'), 'misplaced-wildcard 1: ::'],
    [program('(pnt (fact x: ::) [])', '(= x 1)'), 'unknown-class 1: pnt'],
    [program('(ptn f:(fct x: ::) [])', '(= x f.after)'), 'unknown-class 1: fct'],
    [program('(ptn (val v#vec9: :) [])', '(= v.x 1)'), 'unknown-class 1: v#vec9:'],
    [program('(ptn (val v: :) [])', '(= v.x 1)'), 'unknown-member 1: v.x'],
    [program('(ptn (fact : t: ::) [])', '(ln t)'), 'wrong-type 1: t'],
    [program('(val 1 1)'), 'not-a-pattern 1: (val 1 1)'],
    [program('', 'x:5 (= x 1)'), 'bad-label 1: x:5'],
    [`${model('', '(fact ::)')} |[]`, `model-sides 1: ${model('', '(fact ::)')}`],
    [`${model('', SIDES, 'C:(+ A 1) (> C 0)')} |[]`, 'unknown-variable 1: C:(+ A 1)'],
    [`${model('', SIDES, '(> A :)')} |[]`, 'misplaced-wildcard 1: :'],
    ['(mk.grp_pair root cube 1) |[]', 'warning wrong-class 1: cube'],
    [program('(ptn x: [])'), 'warning variable-skeleton 1: (ptn x: [])'],
    [`p:(pgm [(ptn x: [])] [] [] [] 1) |[]\n${instance('p')}`, 'warning program-arguments 2: []'],
    ['(cst [] [] [] [] [] 1) |[]', 'warning empty-state 1: (cst [] [] [] [] [] 1)'],
    ['(val [ent 1] 1) |[]', 'warning missing-parentheses 1: ent'],
  ])('%j', (text, finding) => {
    expect(findings(text)).toEqual([finding]);
  });

  test('a variable from a member of no type fits anywhere, and self is an actor', () => {
    expect(findings(program('(ptn (val t: :) [])', '', '(goal (fact self t t 1 1) self nil 1)'))).toEqual([]);
  });

  test.each([
    ['(val psoition 1) |[]', 'position'],
    ['(val Sync_Once 1) |[]', 'SYNC_ONCE'],
    ['(mk.vla self color 1 1) |[]', 'mk.val'],
    ['(cmd relase [] 1) |[]', 'release'],
    ['(val root.sln_th 1) |[]', 'sln_thr'],
    [program('(ptn (val Heat: :) [])', '(> heat 1)'), 'Heat'],
  ])('%s suggests %s', (text, name) => {
    expect(compileText(text).diagnostics[0]?.message).toContain(`Did you mean "${name}"?`);
  });

  test('nothing is suggested when nothing is near', () => {
    expect(compileText('(val zebra 1) |[]').diagnostics[0]?.message).toBe('Nothing named "zebra" is defined here.');
  });
});
