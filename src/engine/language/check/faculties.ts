/** Checks a faculty's settings, and its saved state, against its descriptor. */
import { ObjectValue, type Expression } from '../../terms/value.ts';
import { ownerOfState, readSettings, type Descriptor } from '../faculties/descriptor.ts';
import { descriptorOf } from '../faculties/descriptors.ts';
import { Misfit } from '../faculties/kinds.ts';
import { unlabelled, type Form } from '../preprocess/form.ts';
import type { Context } from './context.ts';

export function checkFaculty({ reporter }: Context, descriptor: Descriptor, faculty: Expression, form: Form): void {
  if (!(faculty instanceof ObjectValue) || faculty.label === undefined) {
    const message = `A faculty is a definition of its own, with a label, as in name:(icpp_pgm "${descriptor.name}" …).`;
    return reporter.error('unlabelled-faculty', message, form);
  }
  const fault = faultOf(form.items[2]!, () => readSettings(descriptor, faculty.members[1]));
  if (fault) reporter.error('faculty-setting', fault.message, fault.form);
}

export function checkSavedState({ reporter }: Context, marker: Expression, form: Form): void {
  const descriptor = descriptorOf(ownerOfState(marker));
  const fault = descriptor && faultOf(form.items[3]!, () => descriptor.state.read(marker.members[2] ?? null));
  if (!fault) return;
  const advice = 'Delete its definition to let the faculty start afresh.';
  reporter.error('faculty-state', `This saved state is damaged. ${fault.message} ${advice}`, fault.form);
}

function faultOf(form: Form, read: () => unknown): { message: string; form: Form } | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    return { message: error.message, form: error.path.reduce(memberOf, form) };
  }
}

/** A name stands for all of what it names. */
function memberOf(form: Form, index: number): Form {
  const { kind, items } = unlabelled(form);
  return items[kind === 'expression' ? index + 1 : index] ?? form;
}
