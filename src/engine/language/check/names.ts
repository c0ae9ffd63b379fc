/** Gives names their values: uses of labels, variables, functions and paths, and the places that declare them. */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import { Binder, ObjectValue, Path, Variable, type Value } from '../../terms/value.ts';
import type { Form } from '../preprocess/form.ts';
import type { Place } from '../reporter.ts';
import { literalAdvice } from '../syntax/literal.ts';
import type { Word } from '../syntax/words.ts';
import { ANY, classType, describeType, PRIMITIVES, type Type } from '../types.ts';
import { limitText, quote } from '../wording.ts';
import type { Context, Region } from './context.ts';
import { followPath, splitPath } from './paths.ts';
import type { Local } from './scope.ts';
import { ANY_ELEMENT, type Slot, type Slots } from './slots.ts';
import { reportUnknownClass, reportUnknownFunction, reportUnknownName } from './unknown-names.ts';

/** The name that `x:` or `x#class:` declares, and its type. */
export interface Declared {
  readonly cast?: string;
  readonly word: Word;
  readonly type: Type;
}

/** The type of what an error has hidden. No path from it is wrong. */
export const UNKNOWN_TYPE: Type = classType('');

export const THIS_TYPE: Type = classType('ipgm');

export class Names {
  /** The object that is being defined. */
  current: ObjectValue | undefined;
  /** Whether there is a program around the form, however far out. */
  isInProgram = false;
  /** The innermost state or model around the form. */
  model: Form | undefined;
  /** Grows by the size of each value that a label in unevaluated code has copied. */
  copiedSize = 0;
  private readonly modelVariables = new WeakMap<Form, ReadonlySet<string>>();

  constructor(
    private readonly context: Context,
    private readonly slots: Slots,
  ) {}

  /** A word that is no literal. */
  use(form: Form, slot: Slot, region: Region): Value {
    const { scope, declarations, resolutions } = this.context;
    const { word } = form;
    const local = scope.local(word);
    const meaning = scope.global(word)?.meaning;
    const object = typeof meaning === 'object' ? meaning : undefined;
    if (local !== undefined && !(local.isModelVariable && object)) return this.useLocal(form, local, slot);
    if (object !== undefined && slot.type.kind !== 'fid') return this.useObject(form, object, slot);
    const deviceFunction = declarations.functions.get(word.text);
    if (deviceFunction !== undefined && (slot.type.kind === 'fid' || meaning === undefined)) {
      resolutions?.note(form, 'function');
      this.slots.checkWritten(form, PRIMITIVES.fid, slot);
      return deviceFunction;
    }
    if (this.model !== undefined && this.variablesOf(this.model).has(word.text)) {
      resolutions?.note(form, 'local');
      return this.modelVariable(word, ANY);
    }
    const [root, ...steps] = splitPath(word.text);
    if ((root === 'this' || steps.length > 0) && literalAdvice(word.text) === undefined) {
      return this.path(form, root, steps, slot, region);
    }
    if (slot.type.kind === 'fid') reportUnknownFunction(this.context, form);
    else if (slot === ANY_ELEMENT && region === 'data' && meaning === undefined && declarations.heads.has(word.text)) {
      // OpenAERA stores such a name as a meaningless atom, and a public seed relies on that compiling.
      const message = `${quote(word.text)} lacks its parentheses, so it counts as nil. Write (${word.text} …).`;
      this.context.reporter.warning('missing-parentheses', message, form);
    } else reportUnknownName(this.context, form, word);
    return null;
  }

  /** `x:` */
  variable(form: Form, slot: Slot, region: Region): Value {
    const isInModel = region === 'pattern' || region === 'guard';
    const { word, type, cast } = this.declared(form, isInModel || slot.type.kind === 'xpr' ? ANY : slot.type);
    if (region === 'pattern' || (region === 'guard' && this.context.scope.local(word))) {
      return this.modelVariable(word, type, cast);
    }
    if (region !== 'skeleton' && region !== 'unknown') {
      const isKnown = this.context.scope.local(word) !== undefined;
      const advice = isKnown ? ` To use its value, write ${word.text} without the colon.` : '';
      const message = `${quote(`${word.text}:`)} declares a variable, which only a pattern can do.${advice}`;
      this.context.reporter.error('misplaced-variable', message, form);
    }
    const variable = this.context.scope.newVariable(word, cast);
    this.bind(word, variable, region === 'unknown' ? UNKNOWN_TYPE : type);
    return new Binder(variable);
  }

  /** The variable that `X:(…)` assigns to in the guard of a state or model. */
  assigned(form: Form, word: Word): Variable {
    const { scope, reporter } = this.context;
    const known = scope.local(word)?.value;
    if (known instanceof Variable) return known;
    const advice = reporter.suggest(word.text, () => [...this.variablesOf(this.model ?? form)]);
    const message = `This assigns to ${quote(word.text)}, which is in neither the template nor a pattern.${advice}`;
    reporter.error('unknown-variable', message, form);
    return this.modelVariable(word, ANY);
  }

  bind(word: Word, value: Value, type: Type, size = 0): void {
    this.context.scope.bind(word, { value, type, size, isModelVariable: false });
  }

  /** Splits off the cast of a variable or local label. Without one, it has the given type. */
  declared(form: Form, type: Type): Declared {
    const { words, declarations } = this.context;
    const { text } = form.word;
    const hash = text.indexOf('#', 1);
    const word = hash < 0 ? form.word : words.of(text.slice(0, hash));
    this.checkSpelling(word, form);
    if (hash < 0) return { word, type };
    const cast = declarations.heads.get(text.slice(hash + 1));
    if (cast !== undefined && cast.cls.kind !== 'operator') return { word, type: cast.result, cast: cast.cls.name };
    reportUnknownClass(this.context, form, words.of(text.slice(hash + 1)));
    return { word, type: UNKNOWN_TYPE };
  }

  /** Refuses a label or variable that no later word could name. */
  checkSpelling({ text, literal }: Word, place: Place): void {
    const first = text.charAt(0);
    let reason: string | undefined;
    if (first === '-' || (first >= '0' && first <= '9')) reason = 'a name cannot start with a digit or "-"';
    else if (literal !== undefined || text === 'this') reason = 'it has a meaning of its own';
    else if (text.includes('.') && splitPath(text).length > 1) reason = 'a dot separates the steps of a path';
    if (reason)
      this.context.reporter.error('bad-name', `${quote(text)} cannot be a label or variable: ${reason}.`, place);
  }

  private modelVariable(word: Word, type: Type, cast?: string): Variable {
    const { scope } = this.context;
    const known = scope.local(word);
    const variable = known?.isModelVariable ? (known.value as Variable) : scope.newVariable(word, cast);
    if (variable !== known?.value || type !== ANY)
      scope.bind(word, { value: variable, type, size: 0, isModelVariable: true });
    return variable;
  }

  /** The names that a state or model declares anywhere, since a plain `X` may come before the first `X:`. */
  private variablesOf(model: Form): ReadonlySet<string> {
    const collect = (form: Form): string[] =>
      form.kind === 'variable' ? [form.word.text] : form.items.flatMap(collect);
    const names = this.modelVariables.get(model) ?? new Set(collect(model));
    this.modelVariables.set(model, names);
    return names;
  }

  private useLocal(form: Form, { value, type, size }: Local, slot: Slot): Value {
    this.context.resolutions?.note(form, 'local');
    if (type !== UNKNOWN_TYPE) this.slots.checkComputed(form, type, slot);
    if (size === 0) return value;
    this.copiedSize += size;
    if (size <= SOURCE_LIMITS.copiedLabel) return value;
    const message = `Outside a program each use copies ${quote(form.word.text)}, which is beyond ${limitText('copiedLabel')}.`;
    this.context.reporter.error('size-limit', message, form);
    return null;
  }

  private useObject(form: Form, object: ObjectValue, slot: Slot): ObjectValue {
    const { reporter, declarations, resolutions } = this.context;
    resolutions?.note(form, 'label');
    const { name, role } = object.cls;
    const expected = slot.type;
    if (object === this.current && role !== 'pgm' && role !== '|pgm' && role !== 'grp') {
      const message = `${quote(form.word.text)} names itself, which only a program or a group may do.`;
      reporter.error('self-reference', message, form);
    } else if (expected.kind !== 'class') {
      if (expected !== ANY) this.slots.checkWritten(form, declarations.heads.get(name)!.result, slot);
    } else if (expected.className !== name && object.label !== 'self') {
      // `self` is exempt: the library makes it an ont, yet it is the actor, an ent, of every goal.
      const found = `${quote(form.word.text)} is ${describeType(classType(name))}`;
      reporter.warning('wrong-class', `${slot.description} should be ${describeType(expected)}, but ${found}.`, form);
    }
    return object;
  }

  private path(form: Form, rootName: string, stepNames: readonly string[], slot: Slot, region: Region): Value {
    const start = this.pathStart(form, rootName, region);
    if (start === undefined) return null;
    if (start.root !== 'this') this.context.resolutions?.note(form, start.root instanceof Variable ? 'local' : 'label');
    if (start.root instanceof ObjectValue && stepNames[0] === 'vw') {
      const message = `A global label has no ".vw", since its object may have many views. Use (fvw ${rootName} group).`;
      this.context.reporter.error('unknown-member', message, form);
      return null;
    }
    const end = followPath(this.context, form, start.type, stepNames);
    if (end === undefined) return null;
    this.slots.checkComputed(form, end.type, slot);
    return new Path(start.root, end.steps);
  }

  private pathStart(form: Form, name: string, region: Region): { root: Path['root']; type: Type } | undefined {
    const { scope, words, reporter } = this.context;
    const word = words.of(name);
    const local = scope.local(word);
    const meaning = scope.global(word)?.meaning;
    if (name === 'this') {
      if (this.isInProgram || region === 'unknown') return { root: 'this', type: THIS_TYPE };
      reporter.error('misplaced-this', '"this" is the running program, so it means nothing outside one.', form);
    } else if (local?.type === UNKNOWN_TYPE) reporter.consequence();
    else if (local?.value instanceof Variable) return { root: local.value, type: local.type };
    else if (local !== undefined) {
      reporter.error('unknown-member', 'Nothing is evaluated here, so a path cannot start at a local label.', form);
    } else if (typeof meaning === 'object') return { root: meaning, type: classType(meaning.cls.name) };
    else reportUnknownName(this.context, form, word);
    return undefined;
  }
}
