/** How the functional level knows that its goal is met: by pushes, one after another, that give every function's percepts. */
import type { Functionality } from '../../language/faculties/design.ts';
import { makeClaim, type Claim } from '../../terms/claim.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import type { Effect } from './forecast.ts';
import { closeness, thingsIn, type Grounded } from './functions.ts';
import type { Structure } from './structure.ts';

/** A prediction must outlast the push, and the search for what it has sent out of sight. */
const TRIAL_US = 60_000_000;

export class Proof {
  /** What the latest pushes have shown, with nothing else done in between, and the facts that say so. */
  readonly shown = new Map<Functionality, Heard>();
  /** The facts of the first time that all were shown. */
  evidence: readonly Heard[] | undefined;

  constructor(
    private readonly port: FacultyPort,
    private readonly structure: Structure,
    private readonly count: number,
  ) {}

  predict(of: Grounded): void {
    this.port.predict(this.claim(of, false, TRIAL_US), this.groundsOf(of));
  }

  /** A push shows any function whose percepts it gives, whatever it was chosen for. Returns whether `tried` is one. */
  weigh(candidates: readonly Grounded[], effectOn: (id: number) => Effect, tried: Grounded | undefined): boolean {
    const { port, shown } = this;
    const working = candidates.filter((each) => closeness(each, effectOn) >= 1);
    if (working.every(({ given }) => shown.has(given))) shown.clear();
    for (const each of working) shown.set(each.given, port.assert(this.claim(each, false), this.groundsOf(each)));
    if (shown.size === this.count) this.evidence ??= [...shown.values()];
    const hasWorked = working.some(({ given }) => given === tried?.given);
    if (tried && !hasWorked) port.assert(this.claim(tried, true), this.groundsOf(tried));
    return hasWorked;
  }

  private groundsOf(of: Grounded): Heard[] {
    return thingsIn(of).flatMap((id) => this.structure.withId(id)?.seen.readings.get('place') ?? []);
  }

  private claim({ given }: Grounded, negated: boolean, forUs: number = this.port.frameUs): Claim {
    return makeClaim(negated, given.name, this.port.nowUs, this.port.nowUs + forUs, 1);
  }
}
