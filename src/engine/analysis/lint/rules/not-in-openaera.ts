import { descriptorOf } from '../../../language/faculties/descriptors.ts';
import { BUNDLED_FILES } from '../../../language/library.ts';
import { isWorldFile } from '../../../language/file-kinds.ts';
import { CodeFaults } from '../openaera/code.ts';
import { directiveFaults } from '../openaera/directives.ts';
import { layoutFaults } from '../openaera/layout.ts';
import type { Rule } from '../rule.ts';

const VECTOR_CLASSES = ['vec2', 'vec3', 'vec', 'quat'];

/** Opt-in: what this compiler accepts and OpenAERA's does not. */
export const notInOpenaera: Rule = {
  code: 'not-in-openaera',
  severity: 'warning',
  *check({ options, trees, source, program }) {
    if (options.openaera !== true) return;
    const { seed } = source;
    const missing = VECTOR_CLASSES.filter((name) => !program.classes.has(name));
    if (missing.length > 0 && trees[0] !== undefined) {
      yield {
        at: { tree: trees[0], start: 0, end: 0 },
        message: `OpenAERA does not start unless these classes are declared: ${missing.join(', ')}.`,
      };
    }
    // Files are listed as they are read, so all that the seed loads come after it.
    let isInSeed = false;
    for (const tree of trees) {
      isInSeed ||= tree === seed;
      if (BUNDLED_FILES.has(tree.file)) continue;
      if (isWorldFile(tree.file)) {
        yield {
          at: { tree, start: 0, end: 0 },
          message: 'OpenAERA has no world files. It needs a world of programs, or a device.',
        };
        continue;
      }
      if (tree.text.startsWith('\uFEFF') || options.hasBom?.(tree.file) === true) {
        yield { at: { tree, start: 0, end: 0 }, message: 'OpenAERA reads the byte order mark of this file as code.' };
      }
      yield* layoutFaults(tree);
      yield* directiveFaults(tree, isInSeed);
    }
    for (const definition of program.definitions) {
      const faculty = descriptorOf(definition.object);
      if (faculty)
        yield { at: source.of(definition, definition.object), message: `OpenAERA has no faculty "${faculty.name}".` };
      yield* new CodeFaults(source, definition).reports;
    }
  },
};
