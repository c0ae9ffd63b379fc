import type { ReactNode } from 'react';

/** A definition in words. What the reading quotes in backticks is set as code. */
export function Reading({ text }: { text: string }): ReactNode {
  return (
    <p className="reading">
      {text.split('`').map((piece, index) => (index % 2 === 0 ? piece : <code key={index}>{piece}</code>))}
    </p>
  );
}
