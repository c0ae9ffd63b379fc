/** What a new project can start from, in the window and in `masterplan new`. */

export const TEMPLATES = {
  starter: { title: 'Starter', description: 'A small agent to make your own. It learns to push a cart.' },
  empty: { title: 'Empty', description: 'A blank seed, and a copy of the bundled classes.' },
  planning: { title: 'Planning', description: 'The Ferry example: written models, and a plan of six steps.' },
  learning: { title: 'Learning', description: 'The Crane example: it learns what its levers do, then steers.' },
} as const;

export type Template = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES: readonly Template[] = Object.keys(TEMPLATES).filter(
  (name): name is Template => name in TEMPLATES,
);
export const DEFAULT_TEMPLATE: Template = 'starter';
