import { RotateCcw } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useId, useState } from 'react';
import { IconButton } from '../shell/icon-button.tsx';
import type { Field } from './fields.ts';
import { printValue, readValue } from './fields.ts';

interface Props {
  readonly field: Field;
  /** Undefined if the file does not set it. */
  readonly value: unknown;
  readonly fault: string | undefined;
  /** `continues` marks a further keystroke of one entry. */
  readonly onChange: (value: unknown, continues: boolean) => void;
}

type ControlProps = Omit<Props, 'fault'> & {
  readonly naming: Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>;
};

export function FieldRow({ field, value, fault, onChange }: Props): ReactNode {
  const id = useId();
  const { name, description, unit } = field;
  const hasDefault = field.default !== undefined;
  const naming = { id, 'aria-describedby': `${id}-meaning`, 'aria-invalid': fault !== undefined };
  const Control = field.type === 'boolean' ? Flag : field.enum ? Options : Entry;
  return (
    <div className="field" data-set={hasDefault && value !== undefined}>
      <label htmlFor={id}>{name}</label>
      <div className="control" data-type={field.enum ? 'enum' : field.type}>
        <Control field={field} value={value} onChange={onChange} naming={naming} />
        {unit && <span className="muted">{unit}</span>}
        {hasDefault && value !== undefined && (
          <IconButton label={`Reset ${name}`} icon={RotateCcw} onClick={() => onChange(undefined, false)} />
        )}
      </div>
      <p id={`${id}-meaning`}>
        {description} {hasDefault && `Default: ${printValue(field.default)}.`}
        {fault && <span className="error">{fault}</span>}
      </p>
    </div>
  );
}

function Flag({ field, value, onChange, naming }: ControlProps): ReactNode {
  const isOn = (value ?? field.default) === true;
  return <input {...naming} type="checkbox" checked={isOn} onChange={() => onChange(!isOn, false)} />;
}

function Options({ field, value, onChange, naming }: ControlProps): ReactNode {
  const chosen = printValue(value ?? field.default);
  return (
    <select {...naming} value={chosen} onChange={(event) => onChange(event.target.value, false)}>
      {[...new Set([...(field.enum ?? []), chosen])].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

/** Every keystroke goes to the text, so Save and Run never miss one. What is typed stays as typed, such as `0.`. */
function Entry({ field, value, onChange, naming }: ControlProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...naming}
      spellCheck={false}
      placeholder={printValue(field.default)}
      value={typed ?? printValue(value)}
      onChange={(event) => {
        onChange(readValue(field, event.target.value), typed !== undefined);
        setTyped(event.target.value);
      }}
      // Undo and Redo change the text, which the field must then show.
      onKeyDown={({ ctrlKey, metaKey, key }) => (ctrlKey || metaKey) && /^[zy]$/i.test(key) && setTyped(undefined)}
      onBlur={() => setTyped(undefined)}
    />
  );
}
