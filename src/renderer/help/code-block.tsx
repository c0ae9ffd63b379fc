import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { monaco } from '../editor/monaco.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { attempt } from '../shell/notices.ts';

const GRAMMARS: Readonly<Record<string, string>> = { replicode: 'replicode', world: 'replicode', json: 'json' };
const COPIED_SHOWN_MS = 1500;

export function CodeBlock({ text, language }: { text: string; language: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(language === 'console' ? commandsIn(text) : text);
    setCopied(true);
    setTimeout(setCopied, COPIED_SHOWN_MS, false);
  };
  const grammar = GRAMMARS[language];
  return (
    <div className="code-block">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls by the keyboard. */}
      <pre tabIndex={0}>{grammar === undefined ? text : coloured(text.trimEnd(), grammar)}</pre>
      <IconButton label="Copy" icon={isCopied ? Check : Copy} onClick={() => void attempt('Cannot copy', copy())} />
    </div>
  );
}

/** What was typed in a session, without what it printed. */
function commandsIn(session: string): string {
  return session.match(/(?<=^\$ ).*/gm)?.join('\n') ?? session;
}

/** With the editor's grammar, but as elements: Monaco's own colouring gives HTML. */
function coloured(text: string, grammar: string): ReactNode {
  const tokens = monaco.editor.tokenize(text, grammar);
  return text.split(/\r?\n/).map((line, row) => [
    (tokens[row] ?? []).map(({ offset, type }, index, all) => (
      <span key={offset} data-token={type.split('.')[0]}>
        {line.slice(offset, all[index + 1]?.offset)}
      </span>
    )),
    '\n',
  ]);
}
