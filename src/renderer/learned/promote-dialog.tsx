/** Shows what a promotion would write, and lets the author choose the file, the names and the ratings. */
import './promote.css';
import { omit, uniq } from 'es-toolkit';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { Learned } from '../../engine/analysis/promotion/harvest.ts';
import type { Promoted } from '../../engine/analysis/promotion/promote.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { messageOf } from '../../protocol/rpc.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { closeDialog } from '../dialogs/dialogs.ts';
import { showPreview } from '../dialogs/diff-editor.ts';
import { Modal } from '../dialogs/modal.tsx';
import { KINDS, kindStyle } from '../graph/kinds.ts';
import { ask } from '../recording/asker.ts';
import { countOf } from '../shell/words.ts';
import { isBundled, shortPath, useWorkspace } from '../workspace/workspace.ts';
import { currentMasterplan, masterplanThatRan } from './masterplan.ts';
import type { Destination } from './promote.tsx';
import { accept, propose, type Proposal, type Wish } from './proposal.ts';

interface Chosen {
  readonly handle: number;
  readonly ran: Snapshot;
  readonly names: Wish['names'];
  readonly atUs: number;
}

interface Worked {
  /** What the answer is to. */
  readonly wish?: Wish;
  /** The last that could be made. It stays on show while a name is being mended. */
  readonly proposal?: Proposal;
  readonly refusal?: string;
}

const PAUSE_IN_NAMING_MS = 200;
/** The diff has them all. */
const MOST_LISTED = 100;

export function PromoteDialog({ chosen, dropped }: { chosen: Chosen; dropped: Destination }): ReactNode {
  const [wish, setWish] = useState<Wish>({ ...dropped, names: chosen.names });
  const { proposal, refusal, wish: answered } = useProposal(chosen, wish);
  const ready = answered === wish && refusal === undefined ? proposal : undefined;
  const [isSubmitted, setSubmitted] = useState(false);
  const isPossible = refusal === undefined && proposal?.changes.length !== 0;
  // Enter may come before the answer to the last key, or to the drop, has.
  useEffect(() => {
    if (!isSubmitted || !ready?.changes.length) return;
    closeDialog();
    void accept(ready);
  }, [isSubmitted, ready]);
  const change = (part: Partial<Wish>): void => {
    setSubmitted(false);
    setWish({ ...wish, ...part });
  };
  return (
    <Modal title="Promote into the Masterplan" className="promote">
      <form onSubmit={(event) => (event.preventDefault(), setSubmitted(true))}>
        <div className="actions">
          <p role="status" data-refused={refusal !== undefined}>
            {refusal ?? (proposal ? summaryOf(proposal) : `Reading the run at ${timeWords(chosen.atUs)}…`)}
          </p>
          <button type="submit" className="button primary" aria-disabled={!isPossible}>
            Promote
          </button>
          <button type="button" className="button outlined" onClick={closeDialog}>
            Cancel
          </button>
        </div>
        <div className="choices">
          <Options ran={chosen.ran} wish={wish} onChange={change} />
          {proposal && <Names proposal={proposal} labels={wish.labels ?? {}} onChange={change} />}
        </div>
        {proposal && <Preview before={proposal.before} after={proposal.after} />}
      </form>
    </Modal>
  );
}

function useProposal({ handle, ran, names, atUs }: Chosen, wish: Wish): Worked {
  const [models, setModels] = useState<Learned['models']>();
  const [worked, setWorked] = useState<Worked>({});
  const edits = useWorkspace((workspace) => workspace.edits);
  useEffect(() => {
    const abort = new AbortController();
    ask({ handle, query: 'promotable', given: [{ names, atUs }] }, abort).then(setModels, (error: unknown) => {
      if (!abort.signal.aborted) setWorked({ refusal: `Cannot read the run: ${messageOf(error)}` });
    });
    return () => abort.abort();
  }, [handle, names, atUs]);
  useEffect(() => {
    if (models === undefined) return undefined;
    let isWanted = true;
    const work = async (): Promise<void> => {
      const answer = await propose(models, ran, wish).catch((error: unknown) => ({ refusal: messageOf(error) }));
      if (!isWanted) return;
      setWorked(({ proposal }) => ('refusal' in answer ? { wish, proposal, ...answer } : { wish, proposal: answer }));
    };
    const timer = setTimeout(() => void work(), wish.labels ? PAUSE_IN_NAMING_MS : 0);
    return () => ((isWanted = false), clearTimeout(timer));
  }, [models, ran, wish, edits]);
  return worked;
}

function summaryOf({ added, file, loading }: Proposal): string {
  if (added.length === 0) return 'Nothing to add: the Masterplan has all of this already.';
  const load = loading ? `, and a line to ${shortPath(loading.file)} that loads it` : '';
  return `Adds ${countOf(added.length, 'definition')} to ${shortPath(file)}${load}. One undo takes it back.`;
}

type OnChange = (part: Partial<Wish>) => void;

function Options({ ran, wish, onChange }: { ran: Snapshot; wish: Wish; onChange: OnChange }): ReactNode {
  const { seed = '', sources = {} } = masterplanThatRan(ran) ?? currentMasterplan() ?? {};
  const { file = seed, resetRatings = false } = wish;
  const files = Object.keys(sources).filter((each) => sources[each]?.text !== null && !isBundled(each));
  return (
    <>
      <label>
        Into
        <select value={file} onChange={({ target }) => onChange({ file: target.value, offset: undefined })}>
          {uniq([...files, file]).map((each) => (
            <option key={each} value={each}>
              {shortPath(each)}
            </option>
          ))}
        </select>
      </label>
      <div role="radiogroup" aria-label="Ratings">
        {['Keep the ratings that they earned', 'Reset them, as if written by hand'].map((title, resets) => (
          <label key={title}>
            <input
              type="radio"
              name="ratings"
              checked={resetRatings === Boolean(resets)}
              onChange={() => onChange({ resetRatings: Boolean(resets) })}
            />
            {title}
          </label>
        ))}
      </div>
    </>
  );
}

function Names(props: { proposal: Proposal; labels: NonNullable<Wish['labels']>; onChange: OnChange }): ReactNode {
  const { proposal, labels, onChange } = props;
  const { added, reused, renamed } = proposal;
  /** A field that has been emptied, and asks for the usual name again. */
  const [emptied, setEmptied] = useState<string>();
  const rename = (learnedAs: string, text: string): void => {
    const label = text.trim();
    setEmptied(label === '' ? learnedAs : undefined);
    onChange({ labels: label === '' ? omit(labels, [learnedAs]) : { ...labels, [learnedAs]: label } });
  };
  return (
    <>
      <Definitions title="Added" all={added}>
        {({ learnedAs, name }) => (
          <input
            aria-label={`Name for ${learnedAs}`}
            spellCheck={false}
            placeholder={name}
            value={emptied === learnedAs ? '' : (labels[learnedAs] ?? name)}
            onChange={({ target }) => rename(learnedAs, target.value)}
          />
        )}
      </Definitions>
      <Definitions title="Reused from the Masterplan" all={reused}>
        {({ name }) => <b>{name}</b>}
      </Definitions>
      {renamed.length > 0 && <h3>Renamed since the run</h3>}
      {renamed.map(({ from, to }) => (
        <p key={from}>
          {from} is now <b>{to}</b>
        </p>
      ))}
    </>
  );
}

function Definitions(props: {
  title: string;
  all: readonly Promoted[];
  children: (one: Promoted) => ReactNode;
}): ReactNode {
  const { title, all, children: nameOf } = props;
  if (all.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul aria-label={title}>
        {all.slice(0, MOST_LISTED).map((one) => {
          const { icon: Icon, label } = KINDS[one.kind];
          return (
            <li key={one.learnedAs} style={kindStyle(one.kind)}>
              <Icon role="img" aria-label={label} />
              {nameOf(one)}
              <p>{one.reading}</p>
            </li>
          );
        })}
      </ul>
      {all.length > MOST_LISTED && <p>and {countOf(all.length - MOST_LISTED, 'other')}</p>}
    </>
  );
}

function Preview({ before, after }: { before: string; after: string }): ReactNode {
  const attach = useCallback((place: HTMLDivElement) => showPreview(place, before, after), [before, after]);
  return <div ref={attach} className="differences" />;
}
