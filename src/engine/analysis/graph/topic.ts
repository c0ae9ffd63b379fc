/** What a pattern or an injected object is about, once its facts, goals and predictions are taken off. */
import { functionName } from '../../executive/programs/dialect.ts';
import { usualName } from '../../terms/print.ts';
import { Expression, hasRole, ObjectValue, type Value } from '../../terms/value.ts';

export interface Topic {
  readonly mood: 'bare' | 'fact' | 'goal' | 'pred';
  /** The innermost fact, or else the payload. */
  readonly fact: Value;
  readonly payload: Value;
}

/** Definitions can name each other in a circle. */
const DEEPEST = 8;

export function topicOf(shape: Value): Topic {
  let topic: Topic = { mood: 'bare', fact: shape, payload: shape };
  for (let depth = 0; depth < DEEPEST && topic.payload instanceof Expression; depth++) {
    const { cls, members } = topic.payload;
    const payload = members[0] ?? null;
    if (cls.isFact) topic = { mood: topic.mood === 'bare' ? 'fact' : topic.mood, fact: topic.payload, payload };
    else if (cls.role === 'goal' || cls.role === 'pred') topic = { mood: cls.role, fact: payload, payload };
    else break;
  }
  return topic;
}

/** Nothing, unless it is a `mk.val` that names its attribute. */
export function attributeOf(payload: Value): ObjectValue | undefined {
  const attribute = hasRole(payload, 'mk.val') ? payload.members[1] : undefined;
  return attribute instanceof ObjectValue && attribute.label !== undefined ? attribute : undefined;
}

/** "position", "a goal on move", "a prediction of position" */
export function sayTopic({ mood, payload }: Topic): string {
  const subject = subjectOf(payload);
  return mood === 'goal' ? `a goal on ${subject}` : mood === 'pred' ? `a prediction of ${subject}` : subject;
}

function subjectOf(payload: Value): string {
  if (!(payload instanceof Expression)) return 'anything';
  const { role, name } = payload.cls;
  const [first] = payload.members;
  if (role === 'mk.val') return attributeOf(payload)?.label ?? 'any attribute';
  if (role === 'cmd') return functionName(payload) ?? 'any command';
  if ((role === 'icst' || role === 'imdl') && first instanceof ObjectValue) return first.label ?? name;
  return (payload instanceof ObjectValue ? usualName(payload) : undefined) ?? name;
}
