import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props<Value extends string> {
  readonly label: string;
  /** The words for each value. */
  readonly options: Readonly<Record<Value, string>>;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Choices<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactNode {
  const isOption = (given: string): given is Value => given in options;
  return (
    <RadioGroup.Root
      className="presets"
      aria-label={label}
      value={value}
      onValueChange={(given) => isOption(given) && onChange(given)}
    >
      {Object.entries<string>(options).map(([option, words]) => (
        <RadioGroup.Item key={option} value={option}>
          {words}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
