import { useId, useRef, useState, type ReactNode } from 'react';
import type { WorldOutline } from '../../engine/run/recording/world/queries.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { notify } from '../shell/notices.ts';
import { act } from './hands.ts';

/** The arguments start as those last given, or else as the sources have them. */
export function ActForm({ world }: { world: WorldOutline }): ReactNode {
  const list = useId();
  const field = useRef<HTMLInputElement>(null);
  const nodes = useAnalysis(({ graph }) => graph?.nodes);
  const examples = new Map(world.commands);
  const names = [
    ...new Set([...examples.keys(), ...(nodes ?? []).flatMap(({ kind, name }) => (kind === 'command' ? name : []))]),
  ];
  const [chosen, choose] = useState<string>();
  const [typed, type] = useState<string>();
  const name = chosen !== undefined && names.includes(chosen) ? chosen : names[0];
  if (name === undefined)
    return <p className="panel-note">No command is declared. Add one with !dfn in the classes file.</p>;
  const args = typed ?? examples.get(name)?.[0] ?? '';
  const submit = (): void => {
    const open = args.search(/(?<!\S)\?(?!\S)/);
    if (open < 0) return void act(name, args);
    field.current?.focus();
    field.current?.setSelectionRange(open, open + 1);
    notify('info', 'Put a value in place of each question mark.');
  };
  return (
    <form
      className="line tools act"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <select aria-label="Command" value={name} onChange={({ target }) => (choose(target.value), type(undefined))}>
        {names.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      <input
        ref={field}
        className="text-field"
        aria-label="Arguments"
        placeholder="Arguments"
        spellCheck={false}
        list={list}
        value={args}
        onFocus={() => type(args)}
        onChange={({ target }) => type(target.value)}
      />
      <datalist id={list}>
        {examples.get(name)?.map((example) => (
          <option key={example} value={example} />
        ))}
      </datalist>
      <button type="submit" className="button outlined">
        Do it
      </button>
    </form>
  );
}
