/** What `import … from 'masterplan-workbench'` gives. See docs/library.md. */
export type * from './api.ts';
export { MasterplanError } from './error.ts';
export { compile, compileText } from './masterplan.ts';
