/** Expands the definitions of a compilation again, so that a plain compile need not keep their forms alive. */
import { Reporter } from '../reporter.ts';
import type { Sources } from '../sources.ts';
import { NodeKind } from '../syntax/tree.ts';
import type { Declarations } from './declarations.ts';
import type { Form } from './form.ts';
import { Macros } from './macros.ts';
import type { Item } from './reader.ts';

export interface DefinitionForms {
  readonly object: Form;
  readonly views: Form;
}

/** `batches` are the items of the classes file and those of the seed, which compiled without an error. */
export function replay(
  batches: readonly (readonly Item[])[],
  sources: Sources,
  declarations: Declarations,
): DefinitionForms[] {
  const macros = new Macros(sources.words, declarations, new Reporter(sources));
  const forms: DefinitionForms[] = [];
  for (const items of batches) {
    macros.anticipate(items);
    for (const item of items) {
      const { tree, node } = item;
      if (tree.kind(node) === NodeKind.Directive) macros.apply(item);
      else {
        const object = node + (tree.kind(node + 1) === NodeKind.DefinitionLabel ? 2 : 1);
        forms.push({ object: macros.expand(tree, object), views: macros.expand(tree, tree.after(object)) });
      }
    }
  }
  return forms;
}
