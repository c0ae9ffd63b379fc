/**
 * A simulated world, as in the examples. It is a group that no model can see, which holds a marker for each thing that
 * is true. One program turns those into readings, and for each effect of a command one program replaces a marker.
 */
import { once } from 'es-toolkit';
import { functionName } from '../../executive/programs/dialect.ts';
import type { Definition } from '../../language/program.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { stemOf } from '../../learning/abstraction.ts';
import { printValue } from '../../terms/print.ts';
import { printDuration } from '../../terms/time.ts';
import {
  Binder,
  hasRole,
  isProgram,
  membersOf,
  ObjectValue,
  partsOf,
  unlabelled,
  type Expression,
  type Value,
} from '../../terms/value.ts';
import type { Role } from '../../terms/classes.ts';
import { objectNode } from '../editor/syntax.ts';
import { ViewMember } from '../lint/study/survey.ts';
import { capital, nameOf } from '../lint/text/words.ts';
import type { Editing } from './editing.ts';
import { payloadText, term, termOrAnything, using, variablesIn, variablesOfFacts } from './fields.ts';
import type { AttributeFact, WorldGesture } from './gesture.ts';
import { GROUP_VIEW } from './layout.ts';
import { needsOf } from './needs.ts';
import { isWritable } from './placement.ts';
import { injection, programText, Skeletons } from './programs.ts';
import { refuse } from './refusal.ts';
import { replacing } from './replacing.ts';
import { VariableNames } from './words.ts';

/** Resilience in updates. Unlike `forever`, a number can be cut short. */
const LASTING = ['UNTIL_ENDED', '1000000'] as const;

function skeletonsOf(program: Value | undefined): (Value | undefined)[] {
  return isProgram(program)
    ? membersOf(program.members[1]).map((input) => unlabelled(partsOf(unlabelled(input))[0]))
    : [];
}

/** The first member, through objects of these classes. */
function within(value: Value | undefined, roles: readonly Role[]): Value | undefined {
  return roles.reduce((outer, role) => (hasRole(outer, role) ? unlabelled(outer.members[0]) : undefined), value);
}

export class World {
  /** Finds the world by its sensing program, or else makes one. */
  private readonly home = once((): { group: string; tree: SyntaxTree } => {
    const { analysis } = this.editing;
    for (const { object, views } of this.running()) {
      const [skeleton, ...others] = skeletonsOf(object.members[0]);
      const takesAny =
        hasRole(skeleton, 'mk.val') && skeleton.members.slice(0, 3).every((each) => each instanceof Binder);
      const host = views[0]?.[ViewMember.HOST];
      if (takesAny && others.length === 0 && host instanceof ObjectValue && host.label !== undefined)
        return { group: host.label, tree: analysis.writtenAt(object.site).tree };
    }
    return { group: this.create(), tree: this.editing.tree };
  });

  constructor(private readonly editing: Editing) {}

  setInitialValue(gesture: WorldGesture & { kind: 'initial-value' }): void {
    const { analysis } = this.editing;
    const [object, attribute, value] = [gesture.object, gesture.attribute, gesture.value].map(term);
    const { group } = this.home();
    const truths = analysis.names.definitions.filter(({ object: marker, views }) => {
      const host = views[0]?.[ViewMember.HOST];
      return marker.cls.role === 'mk.val' && host instanceof ObjectValue && host.label === group;
    });
    const same = truths.find(
      ({ object: { members } }) => printValue(members.slice(0, 2)) === `[${object} ${attribute}]`,
    );
    const nearest = (same ?? truths.at(-1))?.object;
    const item = nearest && analysis.writtenAt(nearest.site);
    const written = item && same && item.tree.children(objectNode(item))[3];
    if (item && written !== undefined) return this.editing.revise(item, replacing({ ...item, node: written }, value!));
    const text = `(mk.val ${object} ${attribute} ${value} 1) [${this.heldView('now')}]`;
    if (item && this.canGoIn(item.tree, text))
      this.editing.add(text, { tree: item.tree, offset: item.tree.end(item.node), continuesRun: true });
    else this.add(text);
  }

  addEffect({ when, sets, conditions = [] }: WorldGesture & { kind: 'effect' }): string {
    const { analysis } = this.editing;
    const names = new VariableNames(analysis, variablesOfFacts(analysis, [when, sets, ...conditions]));
    const [before, old] = [names.take('Before'), names.take('Old')];
    const [object, attribute, value] = [sets.object, sets.attribute, sets.value].map((field) => using(term(field)));
    const skeletons = new Skeletons(analysis, names);
    const guards = [`(< now ${before})`];
    const truth = (fact: AttributeFact): string => {
      const other = fact.negated ? names.take('Value') : undefined;
      if (other) guards.push(`(<> ${other} ${using(term(fact.value ?? ''))})`);
      return skeletons.of(payloadText(analysis, { ...fact, value: other ?? fact.value }, names));
    };
    const command = skeletons.of(payloadText(analysis, when, names));
    // One marker cannot match two inputs, so a condition on what is changed becomes the pattern for its old value.
    const own = conditions.find(
      (each) => using(termOrAnything(each.object)) === object && each.attribute.trim() === attribute,
    );
    const stem = stemOf(analysis.objectNamed(attribute!));
    const isStemOpen =
      variablesIn(analysis, value!).includes(stem) && !variablesOfFacts(analysis, [when, ...conditions]).includes(stem);
    const changed = truth(own ?? { object, attribute: attribute!, value: isStemOpen ? stem : undefined });
    const inputs = [
      `(fact ${command} : ${before}: ::)`,
      `${old}:${changed}`,
      ...conditions.filter((each) => each !== own).map(truth),
    ];
    const unbound = variablesIn(analysis, value!).find((variable) => !skeletons.bound.includes(variable));
    if (unbound)
      refuse(
        `Nothing gives ${quote(unbound)} a value. Use it in the command or in a condition, or write ${quote(stem)} for what the ${attribute} was before.`,
      );
    const productions = [
      `(set [${old}.vw.res 0])`,
      injection(`(mk.val ${object} ${attribute} ${value} 1)`, this.heldView(before)),
    ];
    const [sender] = this.ejectorsOf(term(when.command)).filter(sendsToDevice);
    if (sender) refuse(`${capital(nameOf(sender))} sends that command to the device, so the world would never get it.`);
    this.addEjector(term(when.command), 'world');
    const name = this.editing.invented(`on_${term(when.command)}`);
    const { group } = this.home();
    this.add(
      programText(name, {
        inputs,
        guards: [...guards, ...skeletons.guards],
        productions,
        group,
        scopeUs: analysis.frameUs,
      }),
    );
    return name;
  }

  /** The agent only sets a goal on a command. A program must carry that out. @returns whether one was missing */
  addEjector(command: string, to: 'world' | 'device'): boolean {
    if (this.ejectorsOf(command).length > 0) return false;
    const names = new VariableNames(this.editing.analysis);
    const [goal, wanted, end, given, args] = ['Goal', 'Command', 'End', 'Given', 'Arguments'].map((stem) =>
      names.take(stem),
    );
    const name = this.editing.invented(`eject_${command}`);
    const text = (fact: string, productions: readonly string[]): string =>
      programText(name, {
        inputs: [`(fact ${goal}:(goal ${fact} ::) ::)`],
        guards: [`(= (is_sim ${goal}) false)`],
        productions,
        group: 'primary',
      });
    if (to === 'device') {
      this.editing.add(
        `; Sends ${command} to the device.\n${text(`(fact (cmd ${command} ${args}: :) ::)`, [`(cmd ${command} ${args} 1)`])}`,
      );
      return true;
    }
    const telling = [this.home().group, 'stdin'].map((group) => `(inj [${given} [SYNC_ONCE now 1 1 ${group} nil]])`);
    const productions = [`(inj [${given}:(fact ${wanted} now ${end} 1 1) []])`, ...telling];
    this.add(
      `; Tells the world, and the agent, that ${command} is done.\n${text(`(fact ${wanted}:(cmd ${command} ::) : ${end}: ::)`, productions)}`,
    );
    return true;
  }

  private ejectorsOf(command: string): Expression[] {
    const programs = this.running().map(({ object }) => object.members[0]);
    return programs.filter(isProgram).filter((program) => skeletonsOf(program).some((each) => answers(each, command)));
  }

  private running(): Definition[] {
    return this.editing.analysis.names.definitions.filter(
      ({ object, views }) => object.cls.role === 'ipgm' && views.length > 0,
    );
  }

  private create(): string {
    const { editing } = this;
    const names = new VariableNames(editing.analysis);
    const [thing, attribute, value, reading] = ['Thing', 'Attribute', 'Value', 'Reading'].map((stem) =>
      names.take(stem),
    );
    const group = editing.invented('world');
    const productions = [
      `(inj [${reading}:(mk.val ${thing} ${attribute} ${value} 1) []])`,
      injection(
        `(fact ${reading} now (+ now ${printDuration(editing.analysis.frameUs)}) 1 1)`,
        '[SYNC_PERIODIC now 1 1 stdin nil]',
      ),
    ];
    const sense = programText(editing.invented('sense'), {
      inputs: [`(mk.val ${thing}: ${attribute}: ${value}: :)`],
      productions,
      group,
    });
    editing.add(
      `; The world: a group of its own, which no model can see.\n${group}:(std_grp 2 0 0 0 []) ${GROUP_VIEW}`,
    );
    editing.add(`; In every frame, each truth of the world becomes a reading.\n${sense}`);
    return group;
  }

  private heldView(from: string): string {
    const [macro, number] = LASTING;
    return `[SYNC_HOLD ${from} 1 ${this.editing.analysis.macros.has(macro) ? macro : number} ${this.home().group} nil]`;
  }

  private canGoIn(tree: SyntaxTree, text: string): boolean {
    const { analysis, order } = this.editing;
    return isWritable(tree) && needsOf(analysis, text).every((need) => order.of(need) <= order.ranksIn(tree).at(-1)!);
  }

  /** In the world's own file, unless that is read too early. */
  private add(text: string): void {
    const { tree } = this.home();
    this.editing.add(text, this.canGoIn(tree, text) ? { tree } : {});
  }
}

function sendsToDevice(program: Expression): boolean {
  return membersOf(program.members[3]).some((production) => hasRole(unlabelled(production), 'cmd'));
}

/** Whether a skeleton takes goals on that command, or on any. */
function answers(skeleton: Value | undefined, command: string): boolean {
  const wanted = within(skeleton, ['fact', 'goal', 'fact']);
  return hasRole(wanted, 'cmd') && (functionName(wanted) ?? command) === command;
}
