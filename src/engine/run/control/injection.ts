/** A fact or goal given by hand. It is checked after the Masterplan, so it has all of its names and macros. */
import type { Executive } from '../../executive/executive.ts';
import { periodOf } from '../../executive/group-update.ts';
import { Group } from '../../executive/group.ts';
import type { Location } from '../../language/diagnostic.ts';
import type { Postscript } from '../../language/program.ts';
import { makeClaim } from '../../terms/claim.ts';
import { printValue } from '../../terms/print.ts';
import { Expression, ObjectValue, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import type { Change, Fault } from '../../trace/change.ts';
import type { LiveSources } from './live-sources.ts';
import { errorsAmong, Refusal, type Prepared } from './refusal.ts';

type Injection = Change & { kind: 'inject' };

const FILE = 'injection';
const OPENING = '(fact ';
const CLOSING = ' 0s:0ms:0us 0s:0ms:0us 1 1) |[]';
const ONE_THING = 'Write one thing, such as (mk.val door status open), or the name of a drive.';

export function prepareInjection(executive: Executive, sources: LiveSources, change: Injection): Prepared {
  const { as, negated, forUs } = change;
  const { objects, memory, nowUs } = executive;
  if (!(Number.isSafeInteger(forUs) && forUs > 0)) throw new Refusal('Give it a length of time, such as 100 ms.');
  const hostName = as === 'fact' ? 'stdin' : 'primary';
  const host = objects.labelled(hostName);
  if (!(host instanceof Group) || host.dead) throw new Refusal(`The agent has no group named ${hostName} to take it.`);
  const written = readPayload(sources, change.text);

  // Nothing can fail from here on, so ids may be spent.
  const isInline = written instanceof Expression && !(written instanceof ObjectValue);
  const payload = isInline && written.cls.kind === 'object' ? objects.create(written) : written;
  const claim = makeClaim(negated, payload, nowUs, nowUs + forUs, 1);
  const goal = objects.inline('goal', objects.inlineFact(claim), objects.labelled('self') ?? null, null);
  const object = objects.makeFact(as === 'fact' ? claim : makeClaim(false, goal, nowUs, nowUs, 1));
  // One update more, so that a drive is still there when its deadline is judged.
  const res = Math.ceil(forUs / (periodOf(executive, host) || forUs)) + Number(as === 'goal');
  return { object: object.id, carryOut: () => memory.injectNow(object, host, 1, res, null) };
}

/** The `psln_thr` that ends an object may be left out, as it is wherever the workbench shows one. */
export function readPayload(sources: LiveSources, given: string): Value {
  const text = given.replace(/\s/g, ' ').trimEnd();
  if (text === '') throw new Refusal(ONE_THING);
  const attempts: (readonly Fault[])[] = [];
  for (const variant of new Set([text, text.replace(/\)$/, ' 1)')])) {
    const written = sources.program.postscript(FILE, OPENING + variant + CLOSING);
    const errors = errorsAmong(written.diagnostics);
    if (errors.length === 0) return payloadIn(written, sources);
    attempts.push(errors.map((error) => ({ ...error, location: within(text, error.location) })));
  }
  // A fault that starts at the first bracket is likely the count of members, which the other attempt got right.
  const weight = (faults: readonly Fault[]): number => faults.length + (faults[0]?.location?.column === 1 ? 0.5 : 0);
  const [faults = []] = attempts.sort((a, b) => weight(a) - weight(b));
  // A fault in the fact that wraps it means that it was not one term.
  throw new Refusal(faults.map((fault) => (fault.location ? fault : { message: ONE_THING })).slice(0, 1));
}

function payloadIn(written: Postscript, sources: LiveSources): Value {
  const payload = written.object?.members[0];
  if (!(payload instanceof Expression)) throw new Refusal(ONE_THING);
  if (!(payload instanceof ObjectValue) && payload.cls.isFact) {
    throw new Refusal('Write only what the fact says. Its times and confidence are added for you.');
  }
  rewrite(payload, (node) => {
    if (!(node instanceof Expression) || node.cls.kind !== 'operator') return undefined;
    throw new Refusal(`Nothing is worked out here. Write the value in place of ${printValue(node)}.`);
  });
  sources.checkClasses(payload, written);
  return sources.transplant(payload, () => 0);
}

function within(text: string, location: Location): Location | undefined {
  const column = location.column - OPENING.length;
  const endColumn = Math.min(location.endColumn - OPENING.length, text.length + 1);
  return column >= 1 && column <= text.length ? { ...location, column, endColumn } : undefined;
}
