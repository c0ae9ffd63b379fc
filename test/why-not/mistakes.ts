/** Single mistakes to make in the working Masterplans of `plans/`. */
import type { Edit, Plan } from './plans.ts';

interface Mistake {
  readonly plan: Plan;
  readonly kind: string;
  readonly edit: Edit;
  readonly reason: string;
  /** Text on the line to blame, if that is not the edited one. */
  readonly blames?: string;
  readonly names: readonly string[];
  /** Two places disagree, so the line may follow "See". */
  readonly isRelated?: boolean;
}

const mistakesIn =
  (plan: Mistake['plan'], ...names: string[]) =>
  (kind: string, reason: string, from: string, to: string, more: Partial<Mistake> = {}): Mistake => ({
    plan,
    kind,
    reason,
    edit: [from, to],
    names,
    ...more,
  });
const vault = mistakesIn('vault', 'enter', 'way_in', 'swinging');
const brewery = mistakesIn('brewery', 'brew', 'full_vat', 'pouring', 'pour', 'send_pour');
const orchard = mistakesIn('orchard', 'siren', 'grade');
const viewIn = (group: string, act: number) => `[[SYNC_ONCE now 0 forever ${group} nil ${act}]]`;

export const MISTAKES: readonly Mistake[] = [
  vault('imdl lacks a value in the first step', 'arguments-differ', '[E0: E1:] :', '[E0:] :'),
  vault(
    'imdl template out of order',
    'arguments-differ',
    'swinging [D: (ti A: B:)] [F0',
    'swinging [(ti A: B:) D:] [F0',
  ),
  vault('icst out of order in the second step', 'arguments-differ', '[D: Room:]', '[Room: D:]'),
  vault('icst has a value too many', 'arguments-differ', 'bolted_door [] [D:]', 'bolted_door [] [D: K:]'),
  vault('first model under the threshold', 'activation', '(RUNS_IN primary); unbolting', viewIn('primary', 0.2)),
  vault('top-level model under the threshold', 'activation', '(RUNS_IN primary); way_in', viewIn('primary', 0.1)),
  vault('top-level model of another drive', 'no-model', '(fact enter A:', '(fact cellar A:', {
    names: ['enter'],
    isRelated: true,
  }),
  vault('deadline too near', 'deadline', 'enter 400ms', 'enter 150ms', { blames: '(inj [Wish:' }),
  vault('blocked by a strong requirement', 'blocked', 'cellar alarm ringing', 'cellar alarm calm', {
    blames: '(|fact (imdl',
  }),
  vault('axiom in another group', 'other-group', 'SYNC_AXIOM now 1 forever stdin', 'SYNC_AXIOM now 1 forever stdout'),
  vault(
    'relay outside primary',
    'other-group',
    'relay [] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN primary',
    'relay [] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN stdin',
  ),
  vault('relay runs once', 'spent', 'relay [] RUN_ALWAYS', 'relay [] RUN_ONCE', { names: ['enter'] }),
  vault('false guard in one of the sibling programs', 'guard-false', '(= Was bolted); unbolt', '(= Was ajar)', {
    names: ['enter', 'on_swing'],
    isRelated: true,
  }),
  vault('false guard in the last sibling', 'guard-false', '(= Was shut)', '(= Was calm)', {
    names: ['enter', 'on_swing'],
  }),
  vault(
    'sibling never instantiated',
    'never-instantiated',
    '(ipgm on_unbolt [] RUN_ALWAYS 100ms VOLATILE SILENT 1) (RUNS_IN site)',
    '',
    { blames: 'on_unbolt:', names: ['enter', 'on_swing'] },
  ),
  vault(
    'sibling in another group',
    'other-group',
    'on_swing [] RUN_ALWAYS 100ms VOLATILE SILENT 1) (RUNS_IN site',
    'on_swing [] RUN_ALWAYS 100ms VOLATILE SILENT 1) (RUNS_IN stdout',
    { names: ['enter', 'on_swing'] },
  ),
  vault('drive lacks its span', 'unbound-value', '[enter 400ms]', '[enter]'),
  vault(
    'drive starts in the next frame',
    'no-overlap',
    'Wish:(fact Drive Start (+',
    'Wish:(fact Drive (+ Start 400ms) (+',
  ),
  vault('timestamps added in a model', 'ill-typed', 'E1:(+ B 100ms)', 'E1:(+ B A)'),
  brewery('imdl lacks a value', 'arguments-differ', '[Buckets: Total: T2:', '[Total: T2:'),
  brewery(
    'imdl template out of order',
    'arguments-differ',
    'imdl pouring [Tank: Litres:',
    'imdl pouring [Litres: Tank:',
  ),
  brewery('icst out of order', 'arguments-differ', 'fillable [] [Tank: Litres:]', 'fillable [] [Litres: Tank:]'),
  brewery('command argument unassigned', 'unbound-value', '   Buckets:(/ (- Total Litres) 2)\n', '', {
    blames: '(cmd pour [Tank:',
  }),
  brewery('guards not inverse', 'wrong-effect', '(/ (- Total Litres) 2)', '(* (- Total Litres) 2)'),
  brewery(
    'guard overrides the template',
    'wrong-effect',
    '   Total:(+ Litres (* Buckets 2))',
    '   Litres:(* Litres 2)\n   Total:(+ Litres (* Buckets 2))',
  ),
  brewery('false guard in a state', 'guard-false', '(< Litres 8)', '(< Litres 3)'),
  brewery('state under the threshold', 'activation', '(RUNS_IN primary); fillable', viewIn('primary', 0)),
  brewery('model in stdout', 'other-group', '(RUNS_IN primary); pouring', '(RUNS_IN stdout)'),
  brewery('requirement with no view', 'no-view', '(RUNS_IN primary); may_pour', '|[]'),
  brewery(
    'requirement for another tank',
    'missing-requirement',
    'imdl pouring [Tank: Litres:',
    'imdl pouring [self Litres:',
  ),
  brewery('ejector for another command', 'not-sent', 'Order:(cmd pour', 'Order:(cmd drain', {
    blames: '(cmd pour [Tank:',
    names: ['brew', 'pouring', 'pour'],
  }),
  brewery('ejector has an argument too many', 'arguments-differ', '(cmd pour [V: N:] :)', '(cmd pour [V: N: M:] :)', {
    names: ['brew', 'pouring', 'pour'],
  }),
  brewery(
    'ejector never instantiated',
    'never-instantiated',
    '(ipgm send_pour [] RUN_ALWAYS MAX_TIME VOLATILE SILENT 1) (RUNS_IN primary)',
    '',
    { blames: 'send_pour:' },
  ),
  brewery('drive injected in stdout', 'other-group', 'Soon 1 1 primary', 'Soon 1 1 stdout'),
  brewery('drive not salient', 'not-salient', 'SYNC_ONCE Soon 1 1', 'SYNC_ONCE Soon 0 1'),
  brewery('goal that no model reaches', 'no-model', '(mk.val vat level 10 1)', '(mk.val vat valve 10 1)', {
    names: ['brew', 'full_vat'],
  }),
  brewery('effect too late', 'deadline', '(+ T1 100ms) 1 1', 'T1 1 1'),
  brewery('world does otherwise', 'prediction-failed', '(+ 4 (* N 2))', '(+ 4 N)', {
    names: ['brew'],
    isRelated: true,
  }),
  orchard(
    'never instantiated',
    'never-instantiated',
    '(ipgm assess [0 200ms] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN stdin)',
    '',
    { blames: 'assess:' },
  ),
  orchard(
    'inputs never reach the group',
    'other-group',
    '200ms] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN stdin',
    '200ms] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN stdout',
  ),
  orchard('activation at the threshold', 'activation', 'desk nil 0.8', 'desk nil 0.6'),
  orchard('saliency at the threshold', 'not-salient', 'now 0.9 2 desk', 'now 0.3 2 desk'),
  orchard('ipgm lacks an argument', 'unbound-value', '[0 200ms]', '[0]'),
  orchard('ipgm arguments swapped', 'ill-typed', '[0 200ms]', '[200ms 0]', { isRelated: true }),
  orchard('timestamps added', 'ill-typed', '(+ A1 Lasting)', '(+ A1 A0)'),
  orchard('number times duration', 'ill-typed', '(* 100ms 2)', '(* 2 100ms)'),
  orchard('timestamp compared with a duration', 'ill-typed', '(> (- To From) (*', '(> To (*'),
  orchard(
    'bare marker as a pattern',
    'no-input',
    '(ptn (fact (mk.val : risk Level: :) From: To: ::) [])',
    '(ptn (mk.val From: risk Level: To:) [])',
  ),
  orchard('guards contradict', 'guard-false', '   (> Level 1)', '   (< Level 1)\n   (> Level 1)'),
  orchard('wrong attribute', 'no-input', 'Tree: chill Degrees:', 'Tree: risk Degrees:'),
  orchard('readings do not overlap', 'no-overlap', 'still 0s:0ms:0us 0s:100ms:0us', 'still 0s:100ms:0us 0s:200ms:0us', {
    blames: '(< B0 A1)',
  }),
  vault(
    'second requirement under the threshold',
    'activation',
    '[F0: F1:] : :) A: B: : :)\n|[] |[] [stdin] 1 1 1 1 1) (RUNS_IN primary)',
    `[F0: F1:] : :) A: B: : :)\n|[] |[] [stdin] 1 1 1 1 1) ${viewIn('primary', 0.4)}`,
    { blames: 'nil 0.4' },
  ),
  vault('second model has no backward times', 'unbound-value', ' C0:(- F0 80ms) C1:(- F1 100ms)', ''),
  vault('state names a value that is never sensed', 'no-model', 'Room: alarm calm', 'Room: alarm door'),
  vault('senses not salient', 'not-salient', '1 1) [SYNC_PERIODIC now 1', '1 1) [SYNC_PERIODIC now 0'),
  vault('commands never reach the world', 'other-group', 'now 1 1 site', 'now 1 1 stdout', {
    names: ['enter', 'on_unbolt'],
  }),
  vault(
    'sibling under the threshold',
    'activation',
    'on_unbolt [] RUN_ALWAYS 100ms VOLATILE SILENT 1) (RUNS_IN site)',
    `on_unbolt [] RUN_ALWAYS 100ms VOLATILE SILENT 1) ${viewIn('site', 0)}`,
    { names: ['enter', 'on_swing'] },
  ),
  vault('sibling adds timestamps', 'ill-typed', 'pose shut 1) [SYNC_HOLD End', 'pose shut 1) [SYNC_HOLD (+ End now)', {
    names: ['enter', 'on_swing'],
  }),
  vault(
    'relay compares a timestamp with a duration',
    'ill-typed',
    '[(= (is_sim G) false)]',
    '[(= (is_sim G) false) (> End 10ms)]',
  ),
  brewery('guards of a state contradict', 'guard-false', '   (< Litres 8)', '   (> Litres 9)\n   (< Litres 8)'),
  brewery(
    'icst out of order, under other names',
    'arguments-differ',
    '[Tank: Litres:] : :) T0: T1: : :)\n   (fact (imdl pouring [Tank: Litres:',
    '[Amount: Pot:] : :) T0: T1: : :)\n   (fact (imdl pouring [Pot: Amount:',
  ),
  brewery('imdl template lacks a value', 'arguments-differ', 'imdl pouring [Tank: Litres:', 'imdl pouring [Tank:'),
  brewery('requirement written as a block', 'missing-requirement', '(fact (imdl pouring', '(|fact (imdl pouring', {
    isRelated: true,
  }),
  brewery(
    'raiser never instantiated',
    'never-instantiated',
    '(ipgm thirst [] RUN_ONCE MAX_TIME VOLATILE SILENT 1) (RUNS_IN primary)',
    '',
    { blames: 'thirst:' },
  ),
  brewery(
    'raiser takes a bare marker',
    'no-input',
    '(ptn (fact (mk.val vat level : :) T0: T1: ::) [])',
    '(ptn (mk.val T0: level T1: :) [])',
  ),
  brewery('raiser adds timestamps', 'ill-typed', '(+ T1 100ms) 1 1', '(+ T1 T0) 1 1'),
  brewery(
    'ejector at the threshold',
    'activation',
    'send_pour [] RUN_ALWAYS MAX_TIME VOLATILE SILENT 1) (RUNS_IN primary)',
    `send_pour [] RUN_ALWAYS MAX_TIME VOLATILE SILENT 1) ${viewIn('primary', 0.4)}`,
  ),
  brewery(
    'reading without a view',
    'no-view',
    '(fact clear 0s:0ms:0us 0s:100ms:0us 1 1) SENSED',
    '(fact clear 0s:0ms:0us 0s:100ms:0us 1 1) |[]',
  ),
  brewery(
    'success rate of nothing',
    'confidence',
    '[stdin] 1 1 1 1 1) (RUNS_IN primary); pouring',
    '[stdin] 1 1 0 1 1) (RUNS_IN primary)',
  ),
  orchard('later guards contradict', 'guard-false', '   (< Speed 5)', '   (< 7 Speed)\n   (< Speed 5)'),
  orchard('result goes where nothing reads it', 'other-group', '0.9 2 desk', '0.9 2 root'),
  vault('an effect that is never sensed', 'not-salient', 'shut 1) [SYNC_HOLD End 1', 'shut 1) [SYNC_HOLD End 0', {
    names: ['enter'],
  }),
];
