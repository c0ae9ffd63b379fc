/** Puts what a run has just done into words, with the author's names. */
import type { Sighting } from '../../executive/witness.ts';
import { clipped } from '../../language/wording.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { claimOf } from '../../terms/claim.ts';
import { printExpression, printValue } from '../../terms/print.ts';
import { Expression, hasRole, isProgram, membersOf, type Value } from '../../terms/value.ts';
import { MILLISECOND_US } from '../../terms/time.ts';
import { variablesOf } from '../../terms/variables.ts';
import type { FactData, TraceEvent } from '../../trace/event.ts';
import type { Hit } from './breakpoint.ts';

const LONGEST_TEXT = 400;
const BRIEF = { brief: true };
const NOWHERE = { place: null, location: null, bindings: [] };
const DEEDS: Readonly<Record<Sighting['what'], string>> = {
  fired: 'fired',
  matched: 'matched',
  predicted: 'made a prediction',
  required: 'enabled its model',
  wanted: 'raised a goal',
  'prediction-failed': 'made a prediction that failed',
  'drive-failed': 'did not meet its drive',
};

/** An instance stands for its program. */
export function codeOf(subject: Expression): Expression {
  const [program] = subject.members;
  return subject.cls.role === 'ipgm' && isProgram(program) ? program : subject;
}

export function hitOf(sighting: Sighting, where: Pick<Hit, 'place' | 'location'>): Hit {
  const { what, subject, bindings, inputs, products } = sighting;
  const kind = kindOf(subject);
  const isNamed = subject.label !== undefined || codeOf(subject) !== subject || where.location === null;
  return {
    ...where,
    kind,
    name: isNamed ? subject.name : `The ${kind} at line ${where.location?.line}`,
    deed: what === 'required' && kind === 'anti-requirement' ? 'blocked its model' : DEEDS[what],
    bindings: variablesOf(codeOf(subject).members).flatMap(({ name, index }) => {
      const value = bindings[index];
      return value === undefined ? [] : [[name, clip(printValue(value, BRIEF))] as const];
    }),
    inputs: inputs.map(describe),
    products: products.map(describe),
  };
}

function kindOf({ cls, members }: Expression): Hit['kind'] {
  if (cls.role !== 'mdl') return cls.role === 'cst' ? 'state' : 'program';
  const right = membersOf(members[1])[1];
  if (hasRole(payloadOf(right), 'imdl')) return isNegated(right) ? 'anti-requirement' : 'requirement';
  return hasRole(payloadOf(right), 'ent') ? 'drive' : 'model';
}

export function hitOfLesson({ name, text, evidence }: TraceEvent & { kind: 'learned' }): Hit {
  const kind = text.includes('(cst ') ? 'state' : 'model';
  return { ...NOWHERE, kind, name, deed: 'was learned', inputs: evidence.map(describeFact), products: [text] };
}

export function hitOfCommand(event: TraceEvent & { kind: 'command' | 'command-refused' }): Hit {
  const [name, deed] = event.kind === 'command' ? [event.fact.payload, 'was given'] : [event.command, 'was refused'];
  return { ...NOWHERE, kind: 'command', name: clip(name), deed, inputs: [], products: [] };
}

function describe(value: Value): string {
  const claim = claimOf(value);
  if (claim === undefined) return clip(describeProduction(value));
  const { payload } = claim;
  const wrapper = hasRole(payload, 'goal') ? 'goal' : hasRole(payload, 'pred') ? 'prediction' : undefined;
  if (wrapper && payload instanceof Expression) return `${wrapper}: ${describe(payload.members[0] ?? null)}`;
  return describeFact({ ...claim, payload: printValue(payload, BRIEF) });
}

/** `(icmd _inj [object view])` reads `inj object`. */
function describeProduction(value: Value): string {
  if (!hasRole(value, 'icmd')) return value instanceof Expression ? printExpression(value, BRIEF) : printValue(value);
  const name = printValue(value.members[0] ?? null).replace(/^_/, '');
  const args = membersOf(value.members[1]);
  return `${name} ${name === 'inj' ? describe(args[0] ?? null) : printValue(args, BRIEF)}`;
}

function describeFact({ negated, payload, afterUs, beforeUs }: Omit<FactData, 'id'>): string {
  return `${negated ? 'not ' : ''}${clip(payload)} from ${afterUs / MILLISECOND_US} to ${beforeUs / MILLISECOND_US} ms`;
}

function clip(text: string): string {
  return clipped(text, LONGEST_TEXT);
}
