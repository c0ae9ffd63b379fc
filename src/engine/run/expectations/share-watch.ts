/** Follows an expectation about the share of a drive's outcomes. */
import type { Expectation, Share, Verdict } from '../../analysis/expectations/expectation.ts';
import { compileMatcher, type Matcher, type Tolerance } from '../../terms/matching.ts';
import { membersOf, Wildcard } from '../../terms/value.ts';
import type { Happening } from './happenings.ts';
import { isWithin } from './watch.ts';

export class ShareWatch {
  readonly isSettled = false;
  private all = 0;
  private wanted = 0;
  private readonly isOfDrive: Matcher;
  private readonly isWanted: Matcher;

  constructor(
    readonly expectation: Expectation,
    private readonly share: Share,
    private readonly tolerance: Tolerance,
  ) {
    this.isOfDrive = compileMatcher(membersOf(expectation.pattern).with(-1, Wildcard.ONE));
    this.isWanted = compileMatcher(expectation.pattern);
  }

  /** Each outcome counts, since an agent that is behind settles several in one instant. */
  see({ value, fromUs }: Happening): void {
    const { window } = this.expectation;
    if (value === undefined || fromUs < window.fromUs || fromUs > window.untilUs) return;
    if (this.isOfDrive(value, [], this.tolerance)) this.all++;
    if (this.isWanted(value, [], this.tolerance)) this.wanted++;
  }

  verdict(): Verdict {
    const { text, location } = this.expectation;
    const { all, wanted } = this;
    if (all === 0) return { text, location, passed: false, detail: 'It was neither met nor failed in that time.' };
    const excess = 100 * wanted - this.share.percent * all;
    const passed = isWithin(excess, this.share.bound);
    const count = `${wanted} of ${all}, ${Math.floor((1000 * wanted) / all) / 10}%`;
    return { text, location, passed, detail: passed ? count : `It was ${count}.` };
  }
}
