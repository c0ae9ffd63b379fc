import type { Rule } from '../rule.ts';
export const notInOpenaera: Rule = { code: 'not-in-openaera', severity: 'warning', check: () => [] };
