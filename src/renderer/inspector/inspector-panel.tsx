import { FacultyView } from '../faculties/faculty-view.tsx';
import { HelpButton } from '../help/help-button.tsx';
import { facultyTopic } from '../help/topics.ts';
import './inspector.css';
import { Cable, Copy, PencilLine, Trash2, Workflow } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Dependent } from '../../engine/analysis/authoring/delete.ts';
import type { Ref } from '../../engine/analysis/authoring/gesture.ts';
import type { Inspection } from '../../engine/analysis/authoring/parts.ts';
import type { GraphNode, NodeKey } from '../../engine/analysis/graph/graph.ts';
import { capital } from '../../engine/analysis/lint/text/words.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { askOfSeed } from '../analysis/ask.ts';
import { useLearned, withStandings } from '../analysis/learned.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { reveal } from '../editor/editor.ts';
import { PlaceLink } from '../editor/place-link.tsx';
import { Findings, Heading } from '../graph/caption.tsx';
import { onUndoKey } from '../graph/keys.ts';
import { refOf, show, whyFixed } from '../graph/perform.ts';
import { selectAt, useSelection } from '../graph/selection.ts';
import { useVisible } from '../recording/use-query.ts';
import { Empty } from '../shell/empty.tsx';
import { useVocabulary } from './completing.tsx';
import { Row, Sections } from './sections.tsx';

interface Inspected {
  readonly key: NodeKey;
  readonly target: Ref;
  readonly inspection: Inspection;
  readonly dependents: readonly Dependent[];
}

const MOST_LINKS = 24;

export function InspectorPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const isVisible = useVisible(panel);
  const key = useSelection((selection) => selection.key);
  return (
    <div
      ref={panel}
      className="panel inspector"
      role="region"
      aria-label="Definition"
      tabIndex={0}
      onKeyDown={onUndoKey}
    >
      {isVisible && (key === null ? <NoSelection /> : <Selected nodeKey={key} />)}
    </div>
  );
}

function NoSelection(): ReactNode {
  return (
    <Empty
      actions={
        <CommandButton command="showGraph" icon={Workflow} className="outlined">
          Go to the graph
        </CommandButton>
      }
    >
      Select a node of the graph, or put the cursor in a state, model or program, to read and change it here.
    </Empty>
  );
}

/** The last answer stays while the next is worked out, so that a field keeps the keyboard. */
function useInspected(key: NodeKey, node: GraphNode | undefined): Inspected | undefined {
  const checked = useAnalysis((analysis) => analysis.checked);
  const [inspected, setInspected] = useState<Inspected>();
  useEffect(() => {
    if (checked === null) return undefined;
    let isWanted = true;
    const target = node ? refOf(node) : key;
    void Promise.all([askOfSeed('inspect', target), askOfSeed('previewDelete', target)]).then(
      ([inspection, preview]) => {
        const dependents = preview && 'dependents' in preview ? preview.dependents : [];
        if (isWanted)
          setInspected(inspection && 'kind' in inspection ? { key, target, inspection, dependents } : undefined);
      },
    );
    return () => void (isWanted = false);
  }, [key, node, checked]);
  return inspected?.key === key ? inspected : undefined;
}

function Selected({ nodeKey: key }: { nodeKey: NodeKey }): ReactNode {
  const found = useAnalysis(({ graph }) => graph?.nodes.find((each) => each.key === key));
  const { byName } = useLearned();
  const inspected = useInspected(key, found);
  const vocabulary = useVocabulary(inspected ?? null) ?? [];
  const node = found && withStandings({ nodes: [found], edges: [] }, byName).nodes[0];
  if (node === undefined && inspected === undefined) return <NoSelection />;
  const { inspection } = inspected ?? {};
  const variables = inspection?.variables.map((name) => ({ name, kind: 'variable' as const })) ?? [];
  return (
    <>
      <header>
        {node ? (
          <Heading node={node} />
        ) : (
          <span className="notes">
            {capital(inspection!.kind)} <b>{key}</b> <PlaceLink place={inspection!.location} />
          </span>
        )}
        {inspection?.isEditable && (
          <span className="button-row">
            {node?.faculty && <HelpButton about={node.faculty} topic={facultyTopic(node.faculty)} />}
            {node && <CommandButton command="connectNode" icon={Cable} />}
            <CommandButton command="renameNode" icon={PencilLine} />
            <CommandButton command="duplicateNode" icon={Copy} />
            <CommandButton command="deleteNode" icon={Trash2} />
          </span>
        )}
      </header>
      <div className="body">
        {node?.faculty && <FacultyView key={key} label={key} />}
        {node && <p>{node.reading}</p>}
        {node && <Findings node={node} />}
        {node?.learned && (
          <>
            <p className="muted">{whyFixed(node)}</p>
            <pre>{byName.get(key)?.text}</pre>
          </>
        )}
        {inspection?.isEditable === false && <p className="muted">It is part of the library, and cannot be changed.</p>}
        {inspected && (
          <>
            <fieldset key={key} disabled={!inspected.inspection.isEditable}>
              <Sections
                {...inspected.inspection}
                id={key}
                target={inspected.target}
                words={[...variables, ...vocabulary]}
              />
            </fieldset>
            <Links title="Needs" links={inspected.inspection.needs} />
            <Links title="Needed by" links={inspected.dependents} />
          </>
        )}
      </div>
    </>
  );
}

function Links({ title, links }: { title: string; links: readonly Dependent[] }): ReactNode {
  const follow = ({ name, location }: Dependent): void => {
    if (name === undefined) selectAt(location.file, location.line);
    else show(name);
    void reveal(location, false);
  };
  return (
    <Row title={title}>
      {links.slice(0, MOST_LINKS).map((link, index) => (
        <button key={index} type="button" className="link" title={link.kind} onClick={() => follow(link)}>
          {link.name ?? `${link.kind} at line ${link.location.line}`}
        </button>
      ))}
      {links.length > MOST_LINKS && `and ${links.length - MOST_LINKS} more`}
      {links.length === 0 && <span className="muted">nothing</span>}
    </Row>
  );
}
