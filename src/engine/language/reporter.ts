/** Collects the diagnostics of one compilation: capped in number, printable, and in the order of the text. */
import { SOURCE_LIMITS } from '../settings/source-limits.ts';
import type { Site } from '../terms/value.ts';
import type { Diagnostic, Location, Remedy } from './diagnostic.ts';
import type { Sources, Span } from './sources.ts';
import { nearestName, suggestion } from './spelling.ts';
import { limitText, printable } from './wording.ts';

type Severity = Diagnostic['severity'];

/** Text that may have come out of a macro: `site` is then the use, and `origin` the place in the macro's body. */
export interface Traced {
  readonly site: Site;
  readonly origin: Site;
}

export type Place = Site | Traced | Span | Location;

export interface Note {
  readonly site: Site;
  readonly message: string;
}

/** Of names, over all the suggestions of one compilation. */
const MOST_COMPARISONS = 200_000;

export class Reporter {
  /** Counts on past the cap, and includes errors that were left unsaid because they follow from another. */
  errorCount = 0;
  private comparisonsLeft = MOST_COMPARISONS;
  private readonly reported: Record<Severity, Diagnostic[]> = { error: [], warning: [] };

  constructor(private readonly sources: Sources) {}

  /** Like `didYouMean`, for candidates that may be very many. In a huge Masterplan only the first errors get advice. */
  suggest(name: string, candidates: () => readonly string[]): string {
    return suggestion(this.nearest(name, candidates));
  }

  nearest(name: string, candidates: () => readonly string[]): string | undefined {
    if (this.comparisonsLeft <= 0) return undefined;
    const names = candidates();
    this.comparisonsLeft -= names.length;
    return nearestName(name, names);
  }

  /** An error about the name `written`, which suggests the one that was `meant`, if any. */
  misspelt(code: string, message: string, place: Place, written: string, meant: string | undefined): void {
    const remedy = meant === undefined ? undefined : ({ kind: 'respell', written, meant } as const);
    this.mendable(code, message + suggestion(meant), place, remedy);
  }

  mendable(code: string, message: string, place: Place, remedy: Remedy | undefined): void {
    this.errorCount++;
    this.report('error', code, message, place, undefined, remedy);
  }

  error(code: string, message: string, place: Place, note?: Note): void {
    this.errorCount++;
    this.report('error', code, message, place, note);
  }

  /** Records that something is wrong here only because of an error that has been reported. */
  consequence(): void {
    this.errorCount++;
  }

  warning(code: string, message: string, place: Place, note?: Note): void {
    this.report('warning', code, message, place, note);
  }

  diagnostics(): Diagnostic[] {
    const fileOrder = new Map(this.sources.trees.map(({ file }, index) => [file, index]));
    const rank = ({ file }: Diagnostic): number => fileOrder.get(file) ?? -1;
    const lists = Object.values(this.reported);
    const sorted = lists
      .flatMap((list) => list.slice(0, SOURCE_LIMITS.diagnostics))
      .sort((a, b) => rank(a) - rank(b) || a.line - b.line || a.column - b.column);
    return [...sorted, ...lists.flatMap((list) => list.slice(SOURCE_LIMITS.diagnostics))];
  }

  private report(severity: Severity, code: string, text: string, place: Place, note?: Note, remedy?: Remedy): void {
    const list = this.reported[severity];
    if (list.length > SOURCE_LIMITS.diagnostics) return;
    const location = this.locate(place);
    const message = printable(text);
    // An argument that a macro uses twice is checked twice.
    if (list.some((other) => other.message === message && isSamePlace(other, location))) return;
    if (list.length === SOURCE_LIMITS.diagnostics) {
      list.push(beyondReportLimit(severity, location));
      return;
    }
    const notes = note ? [note] : [];
    if (typeof place === 'object' && 'origin' in place && place.origin !== 0) {
      notes.push({ site: place.origin, message: 'It comes from this part of the macro.' });
    }
    const related = notes.map((each) => ({ ...this.sources.locate(each.site), message: printable(each.message) }));
    list.push({ ...location, severity, code, message, related, ...(remedy && { remedy }) });
  }

  private locate(place: Place): Location {
    if (typeof place === 'number' || 'tree' in place) return this.sources.locate(place);
    return 'site' in place ? this.sources.locate(place.site) : place;
  }
}

/** Stands at the first place that goes unreported. */
export function beyondReportLimit(
  severity: Severity,
  { file, line, column, endLine, endColumn }: Location,
): Diagnostic {
  const message = `There are more ${severity}s, beyond ${limitText('diagnostics')}.`;
  return { file, line, column, endLine, endColumn, severity, code: 'report-limit', message, related: [] };
}

function isSamePlace(a: Location, b: Location): boolean {
  return a.line === b.line && a.column === b.column && a.file === b.file;
}
