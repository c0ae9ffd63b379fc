/** The parts of a definition, each in a field. Enter, or leaving the field, puts it in the text. */
import { Plus, WandSparkles, X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Gesture, Ref, SectionName } from '../../engine/analysis/authoring/gesture.ts';
import type { Inspection, Part } from '../../engine/analysis/authoring/parts.ts';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import { performOrSay } from '../graph/perform.ts';
import { claimFocus, focusOn } from '../shell/focus.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { Completing } from './completing.tsx';
import { dropDraft, sendDraft, useDrafts } from './drafts.ts';

interface Context {
  readonly target: Ref;
  /** Tells the drafts of this definition from those of others. */
  readonly id: string;
  readonly kind: Inspection['kind'];
  readonly words: readonly Word[];
}

type Section = Inspection['sections'][number];

/** Each title, and what a new part may look like. */
const SECTIONS: Readonly<Record<SectionName, readonly [title: string, example: string]>> = {
  patterns: ['Facts', '(fact (mk.val door status Status :) T0 T1 : :)'],
  template: ['Template', 'Position'],
  forward: ['Forward', 'New:(+ Old Step)'],
  backward: ['Backward', 'Step:(- New Old)'],
  inputs: ['Inputs', '(ptn (fact (mk.val door status Status: :) ::) [])'],
  guards: ['Guards', '(> Position 0)'],
  productions: ['Productions', '(prb [1 "print" "here" []])'],
  members: ['Members', ''],
  ratings: ['Ratings', ''],
  outputs: ['Outputs', 'stdin'],
  views: ['Views', '[SYNC_ONCE now 0 forever primary nil 1]'],
};
const ORDER = Object.keys(SECTIONS);
const LONGEST_ON_A_LINE = 36;

export function Sections({ sections, ...context }: Context & Pick<Inspection, 'sections'>): ReactNode {
  return sections
    .toSorted((a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name))
    .map((section) =>
      section.name === 'patterns' && context.kind !== 'state' ? (
        section.parts.map((part, index) => (
          <Row key={index} title={index === 0 ? 'Cause' : 'Effect'}>
            <PartFields
              {...context}
              section={section}
              part={part}
              index={index}
              label={index === 0 ? 'Cause' : 'Effect'}
            />
          </Row>
        ))
      ) : (
        <SectionRow key={section.name} {...context} section={section} />
      ),
    );
}

export function Row({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="row" role="group" aria-label={title}>
      <span className="muted">{title}</span>
      <div className="parts">{children}</div>
    </div>
  );
}

function SectionRow({ section, ...context }: Context & { section: Section }): ReactNode {
  const { target, kind, words } = context;
  const { name, parts, isList } = section;
  const [title, example] = SECTIONS[name];
  const id = `${context.id} ${name} new`;
  const isAdding = useDrafts((drafts) => drafts[id] !== undefined);
  const add = (): void => {
    useDrafts.setState({ [id]: { base: '', text: '' } });
    claimFocus()(() => focusOn(document.querySelector(`.inspector [aria-label="New in ${title}"]`)));
  };
  return (
    <Row title={title}>
      {parts.map((part, index) => {
        const label = isList ? `${title} ${index + 1}` : part.name;
        const remove = (): void => void performOrSay({ kind: 'remove-part', target, section: name, index });
        return (
          <PartFields key={index} {...context} section={section} part={part} index={index} label={label}>
            {isList && <IconButton label={`Remove ${label}`} icon={X} onClick={remove} />}
          </PartFields>
        );
      })}
      {isAdding && (
        <PartField
          id={id}
          label={`New in ${title}`}
          example={example}
          text=""
          words={words}
          gestureFor={(value) => ({ kind: 'add-part', target, section: name, value })}
        />
      )}
      {isList && !isAdding && <IconButton label={`Add to ${title}`} icon={Plus} onClick={add} />}
      {name === 'backward' && kind !== 'state' && (
        <button type="button" className="button" onClick={() => void performOrSay({ kind: 'derive-guards', target })}>
          <WandSparkles /> Derive backward guards
        </button>
      )}
    </Row>
  );
}

interface PartProps extends Context {
  readonly section: Section;
  readonly part: Part;
  readonly index: number;
  readonly label: string;
  readonly children?: ReactNode;
}

function PartFields({ target, id, words, section, part, index, label, children }: PartProps): ReactNode {
  const fieldFor = (text: string, field?: string, caption?: string): ReactNode => (
    <PartField
      key={field}
      id={`${id} ${section.name} ${index} ${field}`}
      label={field ? `${label} ${field}` : label}
      caption={caption}
      text={text}
      words={words}
      gestureFor={(value) => ({ kind: 'set-part', target, section: section.name, index, field, value })}
    />
  );
  return (
    <div ref={keepKeyboard} className="part" data-whole={part.fields.length > 0 || undefined}>
      {part.fields.length > 0
        ? part.fields.map(({ name, text }) => fieldFor(text, name, name === 'raw' ? 'instance' : name))
        : fieldFor(part.text, undefined, section.isList ? undefined : part.name)}
      {children}
    </div>
  );
}

interface FieldProps {
  readonly id: string;
  readonly label: string;
  readonly caption?: string;
  readonly example?: string;
  readonly text: string;
  readonly words: readonly Word[];
  readonly gestureFor: (text: string) => Gesture;
}

function PartField({ id, label, caption, example, text: written, words, gestureFor }: FieldProps): ReactNode {
  const text = written.replace(/\r\n?/g, '\n');
  const draft = useDrafts((drafts) => (drafts[id]?.base === text ? drafts[id] : undefined));
  const send = (): void => void (draft && sendDraft(id, gestureFor));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') dropDraft(id);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    send();
  };
  const faultId = draft?.fault && encodeURIComponent(id);
  return (
    <>
      <div ref={keepKeyboard} className="field" data-settled={draft === undefined || draft.isSent}>
        {caption && <small>{caption}</small>}
        <Completing
          label={label}
          placeholder={example}
          value={draft?.text ?? text}
          words={words}
          isLong={text.length > LONGEST_ON_A_LINE || text.includes('\n')}
          faultId={faultId}
          onChange={(typed) => useDrafts.setState({ [id]: { base: text, text: typed } })}
          onKeyDown={onKeyDown}
          onBlur={send}
        />
      </div>
      {faultId && (
        <p id={faultId} className="fault" role="alert" ref={showFault}>
          {draft.fault} Escape takes your change back.
        </p>
      )}
    </>
  );
}

/** What goes while it has the keyboard hands that to the panel, where undo still works. */
function keepKeyboard(element: HTMLElement | null): () => void {
  return () => {
    if (element?.contains(document.activeElement)) element.closest<HTMLElement>('.inspector')?.focus();
  };
}

function showFault(element: HTMLElement | null): void {
  element?.parentElement?.scrollIntoView({ block: 'nearest' });
}
