import type { Compilation } from '../../../language/compile.ts';
import type { Definition, Program } from '../../../language/program.ts';
import type { SyntaxTree } from '../../../language/syntax/tree.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../settings/settings.ts';
import type { ObjectValue } from '../../../terms/value.ts';
import type { LintOptions } from '../finding.ts';
import { Source } from '../text/source.ts';
import { NewNames } from '../text/words.ts';
import { misfitsOf, type Misfit } from './commands.ts';
import { Flow } from './flow.ts';
import { goalsOf, type Goal } from './goals.ts';
import { Instances } from './instances.ts';
import { modelsOf, type ModelParts } from './models.ts';
import { isService, shortagesOf, type Shortage } from './shortages.ts';
import { Survey } from './survey.ts';
import { mismatchesOf, type Mismatch } from './typing.ts';

/** A Masterplan that compiled, with the analyses that rules share. Each is made once. */
export class Study {
  readonly trees: readonly SyntaxTree[];
  readonly settings: Settings;
  readonly frameUs: number;
  readonly source: Source;
  readonly names: NewNames;
  readonly survey: Survey;
  /** Those that have a view. */
  readonly models: readonly ModelParts[];
  readonly goals: readonly Goal[];
  readonly instances: Instances;
  readonly flow: Flow;
  readonly shortages: readonly Shortage[];
  readonly mismatches: readonly Mismatch[];
  readonly misfits: readonly Misfit[];

  constructor(
    compilation: Compilation,
    readonly program: Program,
    readonly options: LintOptions,
  ) {
    this.trees = compilation.trees;
    this.settings = options.settings ?? DEFAULT_SETTINGS;
    this.frameUs = 2 * this.settings.base_period;
    this.source = new Source(compilation);
    this.names = new NewNames(compilation.trees);
    this.survey = new Survey(program);
    this.goals = goalsOf(this.survey);
    this.instances = new Instances(this.survey);
    // An argument that is missing leaves its variable without a value, which is no second mistake.
    const miscounted = new Set(this.instances.miscounted.map(({ owner }) => owner.code));
    this.models = modelsOf(program).filter(
      ({ object }) => !miscounted.has(object) && this.survey.placementsOf(object).length > 0,
    );
    this.flow = new Flow(program, this.survey, this.settings);
    this.shortages = shortagesOf(this.survey, this.flow).filter(
      (shortage) =>
        !isService(shortage) || this.source.treeOf(shortage.placement.definition.object.site) === this.source.seed,
    );
    this.mismatches = mismatchesOf(this.survey);
    this.misfits = misfitsOf(this.survey);
  }

  /** Without a goal, models only predict, and what they lack for planning does no harm. */
  get plans(): boolean {
    return this.goals.length > 0;
  }

  /** A file without programs, states and models only offers names to others. */
  get isVocabulary(): boolean {
    return this.survey.programs.size === 0 && this.survey.schemas.length === 0;
  }

  definitionOf({ id }: ObjectValue): Definition {
    return this.program.definitions[id]!;
  }
}
