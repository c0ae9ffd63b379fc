import type { ReactNode } from 'react';

interface Props<Name extends string> {
  readonly label: string;
  readonly names: readonly Name[];
  readonly about: (name: Name) => { readonly title: string; readonly description: string };
  readonly value: Name;
  readonly onChange: (name: Name) => void;
}

/** A choice of one among a few, each of which needs a sentence. */
export function Alternatives<Name extends string>({ label, names, about, value, onChange }: Props<Name>): ReactNode {
  return (
    <div className="alternatives" role="radiogroup" aria-label={label}>
      {names.map((name) => (
        <label key={name}>
          <input type="radio" name={label} checked={name === value} onChange={() => onChange(name)} />
          <b>{about(name).title}</b> <span className="muted">{about(name).description}</span>
        </label>
      ))}
    </div>
  );
}
