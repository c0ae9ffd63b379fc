/** The text that ran, so that its places can be found in the text as it now stands. */
import { isEqual } from 'es-toolkit';
import type { Location } from '../../engine/language/diagnostic.ts';
import type { Input } from '../../engine/trace/change.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { textOf } from '../analysis/worker-link.ts';
import { ask } from '../recording/asker.ts';
import { recordingsApi } from '../recording/recording.ts';
import { currentPath, documentAt } from '../workspace/workspace.ts';
import { Edits } from './moved-place.ts';

export async function recordedTextOf(handle: number): Promise<RecordedText> {
  const changes = ask({ handle, query: 'changes', given: [] });
  return new RecordedText(...(await Promise.all([recordingsApi().recordedSources(handle), changes])));
}

export class RecordedText {
  private readonly applied: readonly (Input['change'] & { kind: 'define' })[];
  /** By the text that ran, its edits up to the latest text that was looked at. */
  private readonly compared = new Map<string, { readonly text: string; readonly edits: Edits }>();

  constructor(
    private readonly snapshot: Snapshot,
    inputs: readonly Input[],
  ) {
    this.applied = inputs.flatMap(({ change }) => (change.kind === 'define' ? change : []));
  }

  /** Edits that were applied to the running agent are part of what ran. */
  get isOutdated(): boolean {
    return Object.entries(this.snapshot.sources).some(([file, { text }]) => {
      const last = this.applied.findLast(({ files }) => file in files)?.files[file] ?? text;
      return this.editsOf(file, last)?.isEmpty === false;
    });
  }

  now(place: Location): Location {
    const { file } = place;
    const change = this.applied.findLast(({ defined }) => defined?.some(({ location }) => isEqual(location, place)));
    return this.editsOf(file, change?.files[file] ?? this.snapshot.sources[file]?.text)?.moved(place) ?? place;
  }

  private editsOf(file: string, recorded: string | null | undefined): Edits | undefined {
    const text = textNow(currentPath(file));
    if (typeof recorded !== 'string' || typeof text !== 'string') return undefined;
    if (this.compared.get(recorded)?.text !== text) {
      this.compared.set(recorded, { text, edits: new Edits(recorded, text) });
    }
    return this.compared.get(recorded)?.edits;
  }
}

function textNow(path: string): string | null | undefined {
  const open = documentAt(path);
  return open ? textOf(open.model) : useAnalysis.getState().checked?.snapshot?.sources[path]?.text;
}
