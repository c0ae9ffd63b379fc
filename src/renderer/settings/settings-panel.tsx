import './settings.css';
import { groupBy } from 'es-toolkit';
import { findNodeAtLocation, getLocation, getNodeValue } from 'jsonc-parser';
import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { parseManifest } from '../../protocol/member-edits.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { Empty } from '../shell/empty.tsx';
import { textOf } from '../workspace/documents.ts';
import { currentPath, documentAt, useWorkspace } from '../workspace/workspace.ts';
import { FieldRow } from './field-row.tsx';
import type { Field } from './fields.ts';
import { FIELDS } from './fields.ts';
import { FileLink } from './file-link.tsx';
import { isManifest, setMember, undoOrRedo } from './manifest.ts';
import { NoManifest } from './no-manifest.tsx';

/** The form of the masterplan.json that Run uses. */
export function SettingsPanel(): ReactNode {
  const current = useAnalysis((analysis) => analysis.checked?.target);
  const [last, setLast] = useState(current);
  // An example's first edit copies it and checks it afresh, and the field being typed in must outlive that.
  const isCopy = useWorkspace((workspace) => workspace.copiedFrom !== null);
  if (current !== undefined && current !== last) setLast(current);
  const target = current ?? (isCopy ? last : undefined);
  if (target === undefined) return <Empty>Open a Masterplan to see its settings.</Empty>;
  return isManifest(target.path) ? <Form target={target} /> : <NoManifest target={target} />;
}

/** The document's text while it is open, and otherwise the file's, read again after each check. */
function useText(target: ResolvedTarget): string | undefined {
  const open = useWorkspace(() => documentAt(currentPath(target.path))?.model.getValue());
  const [onDisk, setOnDisk] = useState<string>();
  useEffect(() => {
    textOf(target.path).then(
      (text) => setOnDisk(text ?? ''),
      () => undefined,
    );
  }, [target]);
  return open ?? onDisk;
}

function faultOf(field: Field, text: string, diagnostics: readonly Diagnostic[]): string | undefined {
  const document = TextDocument.create('', 'json', 0, text);
  return diagnostics.find(({ line, column }) => {
    const { path } = getLocation(text, document.offsetAt({ line: line - 1, character: column }));
    return field.path.every((key, index) => key === path[index]);
  })?.message;
}

function Form({ target }: { target: ResolvedTarget }): ReactNode {
  const [search, setSearch] = useState('');
  const text = useText(target);
  if (text === undefined) return null;
  const file = currentPath(target.path);
  const root = parseManifest(text);
  const link = <FileLink path={file} />;
  if (root === undefined) return <Empty>The form comes back once the syntax of {link} is mended.</Empty>;
  const row = (field: Field): ReactNode => {
    const node = findNodeAtLocation(root, [...field.path]);
    return (
      <FieldRow
        key={field.path.join()}
        field={field}
        value={node && getNodeValue(node)}
        fault={faultOf(field, text, target.diagnostics)}
        onChange={(value, continues) => void setMember(file, field.path, value, continues)}
      />
    );
  };
  const topics = Object.entries(groupBy(matching(search), ({ topic }) => topic ?? 'Project'));
  return (
    <div className="panel settings nokey">
      <div className="search">
        <input
          aria-label="Search settings"
          placeholder="Search settings"
          onChange={({ target: { value } }) => setSearch(value)}
        />
        {link}
      </div>
      <div className="fields" onKeyDown={(event) => followUndoKeys(event, file)}>
        {topics.map(([topic, fields]) => (
          <section key={topic}>
            <h2>{topic}</h2>
            {fields.map(row)}
          </section>
        ))}
        {topics.length === 0 && <Empty>No setting matches.</Empty>}
      </div>
    </div>
  );
}

function matching(search: string): Field[] {
  const words = search.toLowerCase().split(/\s+/);
  return FIELDS.filter(({ name, topic = '', description = '' }) => {
    return words.every((word) => `${name} ${topic} ${description}`.toLowerCase().includes(word));
  });
}

/** The form has no history of its own: the text has. */
function followUndoKeys(event: KeyboardEvent, file: string): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  undoOrRedo(file, key === 'y' || event.shiftKey ? 'redo' : 'undo');
}
