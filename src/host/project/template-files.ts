/** The files of each template, by name. The bundled examples are read as they are installed. */
import { readdir, readFile } from 'node:fs/promises';
import { applyEdits, modify } from 'jsonc-parser';
import { join } from 'pathe';
import bundledClassesText from '../../../resources/library/user.classes.replicode?raw';
import seedText from '../../../resources/starter/agent.replicode?raw';
import worldText from '../../../resources/starter/cart.world?raw';
import classesText from '../../../resources/starter/classes.replicode?raw';
import { NEW_PROJECT_SETTINGS } from '../../engine/settings/settings.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import type { Template } from '../../protocol/templates.ts';
import { EXAMPLES_FOLDER } from '../installation.ts';

type Files = Readonly<Record<string, string>>;

const SEED = 'agent.replicode';
const CLASSES = 'classes.replicode';
const WORLD = 'cart.world';
const STARTER_RUN_TIME_MS = 700;
/** A copy, because a project without classes of its own would take those of any folder above it. */
const EMPTY_CLASSES = bundledClassesText.replace(
  /^(;.*\r?\n)+/,
  '; The classes file is compiled before the seed. This one is a copy\n; of the bundled classes, and yours to change.\n',
);
/** What is made in the graph is written with these. */
const VIEW_MACROS = `${classesText.slice(classesText.indexOf('; A view puts an object'))}; Resilience counts updates of the group. Unlike \`forever\`, a
; number can be cut short by a program.
!def UNTIL_ENDED 1000000
; A SYNC_HOLD view is offered to the group's programs again at
; each update, which comes once in every frame of 100 ms.
!def (HELD_IN Group) [[SYNC_HOLD now 1 UNTIL_ENDED Group nil]]
`;

const manifestOf = (fields: object): string => `${JSON.stringify(fields, null, 2)}\n`;

export const TEMPLATE_FILES: Readonly<Record<Template, (title: string) => Files | Promise<Files>>> = {
  starter: (title) => ({
    [MANIFEST_NAME]: manifestOf({
      title,
      seed: SEED,
      classes: CLASSES,
      world: WORLD,
      load: [],
      settings: { run_time: STARTER_RUN_TIME_MS, ...NEW_PROJECT_SETTINGS },
    }),
    [SEED]: seedText,
    [CLASSES]: classesText,
    [WORLD]: worldText,
  }),
  empty: (title) => ({
    [MANIFEST_NAME]: manifestOf({ title, seed: SEED, classes: CLASSES, settings: NEW_PROJECT_SETTINGS }),
    [SEED]: "; The agent's entities, states, models and drives go here.\n",
    [CLASSES]: `${EMPTY_CLASSES}\n${VIEW_MACROS}`,
  }),
  planning: (title) => exampleFiles('ferry', title),
  learning: (title) => exampleFiles('crane', title),
};

async function exampleFiles(example: string, title: string): Promise<Files> {
  const folder = join(EXAMPLES_FOLDER, example);
  const read = async (name: string): Promise<[string, string]> => {
    const text = await readFile(join(folder, name), 'utf8');
    return [name, name === MANIFEST_NAME ? applyEdits(text, modify(text, ['title'], title, {})) : text];
  };
  return Object.fromEntries(await Promise.all((await readdir(folder)).map(read)));
}
