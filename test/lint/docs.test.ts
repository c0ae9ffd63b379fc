import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/engine/analysis/edits.ts';
import { RULES } from '../../src/engine/analysis/lint/rules.ts';
import { lintText } from './check-lint.ts';

const PAGE = readFileSync(path.join(import.meta.dirname, '../../docs/lint.md'), 'utf8');
const [INTRODUCTION = '', ...SECTIONS] = PAGE.split(/^### /m);

const exampleIn = (section: string) => /```replicode\n(.*?)```/s.exec(section)?.[1] ?? '';
const files = { classes: exampleIn(INTRODUCTION) };

test('the page has a section for each rule, and no other', () => {
  const documented = SECTIONS.map((section) => /^`(.*)`/.exec(section)?.[1] ?? '');
  expect(documented.toSorted()).toEqual(RULES.map(({ code }) => code).toSorted());
});

test.for(RULES)('the example of $code shows that rule alone, and can be fixed and silenced', ({ code, severity }) => {
  const section = SECTIONS.find((each) => each.startsWith(`\`${code}\``)) ?? '';
  const world = /```world\n(.*?)```/s.exec(section)?.[1];
  const ignoring = `; lint-ignore-file ${code}\n`;
  const withWorld = (lead: string) => (world === undefined ? files : { ...files, 'kiln.world': lead + world });
  const check = { files: withWorld(''), options: { openaera: code === 'not-in-openaera' } };
  const example = exampleIn(section);
  const findings = lintText(example, check);
  expect(findings.map((finding) => finding.code)).toEqual([code]);
  expect(section.toLowerCase()).toContain(`**${severity}.**`);
  expect(lintText(ignoring + example, { ...check, files: withWorld(ignoring) })).toEqual([]);
  for (const { edits } of findings[0]?.fixes ?? []) {
    expect(section).toContain('**Fix.**');
    expect(lintText(applyEdits(example, edits), check)).toEqual([]);
  }
});
