import { compileCode, type Evaluate } from '../../terms/evaluate.ts';
import { membersOf, type Expression, type Value } from '../../terms/value.ts';
import { programDialect } from './dialect.ts';
import { compilePattern, type Pattern } from './pattern.ts';
import type { ProgramScope } from './scope.ts';

/** A `pgm` or `|pgm` as closures. Each part is compiled when it is first needed, and all instances share it. */
export class ProgramCode {
  readonly template: readonly Pattern[];
  private readonly parts: readonly Value[];
  private compiledInputs: readonly Pattern[] | undefined = undefined;
  private compiledGuards: readonly Evaluate<ProgramScope>[] | undefined = undefined;
  private compiledProductions: Evaluate<ProgramScope> | undefined = undefined;

  constructor(readonly source: Expression) {
    this.parts = source.members.slice(0, 4);
    this.template = this.patternsAt(0);
  }

  /** False once the program has been edited in the running agent. */
  get isCurrent(): boolean {
    return this.parts.every((part, i) => part === this.source.members[i]);
  }

  get inputs(): readonly Pattern[] {
    return (this.compiledInputs ??= this.patternsAt(1));
  }

  get guards(): readonly Evaluate<ProgramScope>[] {
    return (this.compiledGuards ??= membersOf(this.source.members[2]).map((guard) =>
      compileCode(guard, programDialect),
    ));
  }

  get productions(): Evaluate<ProgramScope> {
    return (this.compiledProductions ??= compileCode(this.source.members[3] ?? null, programDialect));
  }

  private patternsAt(member: number): Pattern[] {
    return membersOf(this.source.members[member]).map((pattern) => compilePattern(pattern, programDialect));
  }
}
