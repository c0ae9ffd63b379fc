import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { actions, deriveGuards, format } from './actions.ts';
import { COLOUR_KINDS } from './colour-legend.ts';
import { colours } from './colours.ts';
import { hints } from './hints.ts';
import { hover } from './hover.ts';
import { folds, outline } from './outline.ts';
import { signature } from './signature.ts';
import { KILN } from './test-kiln.ts';
import { askEverything, at, changed } from './test-support.ts';

describe('hover', () => {
  const said = (text: string) => hover(...at(text))?.markdown.replace(/\\(.)/g, '$1');

  test('reads a model in words, and gives the comment above a definition', () => {
    expect(said(`${KILN}(val ‸firing 1) |[]`)).toContain(
      'After move(Kiln, By), Kiln’s heat becomes Old + By, 100 ms later',
    );
    expect(said(`${KILN}(val ‸warm`)).toMatch(/state warm \[\] \[Kiln Old\][^]*A kiln with a reading\./);
    expect(said('(‸mk.val self position 0 1) |[]')).toMatch(/obj: attr:ont val: psln_thr:nb[^]*has the value val/);
  });

  test('expands a macro with the arguments that it has there, and names the member', () => {
    expect(said('; Doubles.\n!def (twice x) (+ x x)\n(val (‸twice 4) 1) |[]')).toMatch(/Doubles\.[^]*\(add 4 4\)/);
    expect(said('(ent 1) [[SYNC_ONCE now ‸0 1 root nil]]')).toContain('**sln** of view. Saliency');
  });

  test('keeps an author’s text from being Markdown', () => {
    const { markdown } = hover(...at('; ![x](y) <b> *z*\n‸a:(val "```" 1) |[]'))!;
    expect(markdown).toBe('````replicode\na:(val "```" 1) |[]\n````\n\n\\!\\[x\\]\\(y\\) \\<b\\> \\*z\\*');
  });
});

test.each([
  ['(fact a ‸', '(fact obj after before cfd psln_thr)', 'after'],
  ['(fact (mk.val a b c 1) 1 2‸ 3 4) |[]', '(fact obj after before cfd psln_thr)', 'before'],
  [
    '(cst [] []\n   (ent 1)\n|[]\n‸\n[stdin] 1) |[]',
    '(cst tpl_args objs fwd_guards bwd_guards out_grps psln_thr)',
    'bwd_guards',
  ],
  ['(std_grp 2 ‸)', '(std_grp _upr _sln_thr _act_thr _vis_thr _ntf_grps)', '_sln_thr'],
  ['(ipgm a) [[0 now 0 1 root nil ‸]]', 'pgm_view [sync ijt sln res grp org act]', 'act'],
  [`${KILN}(fact (imdl firing [] [A: ‸`, 'firing [By New T2 T3]', 'New'],
])('the signature at %j', (text, label, active) => {
  const found = signature(...at(text))!;
  const { start, end } = found.members[found.active]!;
  expect([found.label, found.label.slice(start, end)]).toEqual([label, active]);
});

describe('hints', () => {
  const named = (text: string, from = 0) => {
    const [analysis, tree] = at(text);
    return hints(analysis, tree, from, text.length)
      .map((hint) => hint.text)
      .join(' ');
  };

  test('name bare numbers and sets of guards, and leave facts and named values alone', () => {
    expect(named(KILN)).toBe('fwd_guards bwd_guards str cnt sr dsr sln act');
    expect(named('g:(std_grp 2 0 0 0 []) |[]\n!def V [[SYNC_ONCE now 1 5 root nil]]')).toBe(
      'upr sln_thr act_thr vis_thr sln res',
    );
    expect(named(`(grp ${'0 '.repeat(30)}[] 1) |[]`).split(' ')).toHaveLength(30);
  });

  test('show which variable an argument of an instance stands for, if it is called otherwise', () => {
    expect(named(`${KILN}(cst [] [(fact (icst warm [] [Kiln: Level:] : :) ::)] [] [] [] 1) |[]`, KILN.length)).toBe(
      'Old',
    );
  });
});

test('names are coloured by what they are', () => {
  const text = `${KILN}(val [warm firing (+ now kiln.psln_thr) unknown move`;
  const [analysis, tree] = at(text);
  const kinds = colours(analysis, tree, KILN.length, text.length).filter((_, index) => index % 5 === 3);
  expect(kinds.map((kind) => COLOUR_KINDS[kind]).join(' ')).toBe(
    'class state model operator macro object member command',
  );
});

test('the outline and the folds follow headings, definitions and blocks', () => {
  const [analysis, tree] = at(`; ---- Kiln ----\n${KILN}\n; ---- Rest ----\n; One.\n; Two.\n!def A 1\nbroken:(pgm [`);
  expect(
    outline(analysis, tree)
      .map(({ kind, name }) => `${kind} ${name}`)
      .join(', '),
  ).toBe('heading Kiln, object kiln, object heat, state warm, model firing, heading Rest, macro A, program broken');
  expect(folds(analysis, tree).map(({ line, endLine }) => `${line}-${endLine}`)).toEqual([
    '1-14',
    '6-14',
    '9-12',
    '16-20',
    '17-18',
  ]);
});

describe('actions', () => {
  test('offer the fixes of the cursor’s line', () => {
    const [analysis, tree, offset] = at('kiln:(ent 1) |[]\n(val klin 1) |[]‸');
    expect(changed(tree, actions(analysis, tree, offset, offset)[0]!.changes)).toContain('(val kiln 1)');
    expect(actions(analysis, tree, 0, 0)).toEqual([]);
  });

  test('derive the backward guards of the model at the cursor', () => {
    const [analysis, tree, offset] = at(KILN.replace('firing', '‸firing'));
    const outcome = deriveGuards(analysis, tree, offset);
    expect('changes' in outcome && changed(tree, outcome.changes)).toContain('By:(- New Old)');
    expect(deriveGuards(analysis, tree, 0)).toHaveProperty('refusal');
  });

  test('format round bytes that could not be decoded', () => {
    const [analysis, tree] = at('a:(ent   1) |[]\n; Th\uFFFDrisson\nb:(ent   1) |[]\n');
    const outcome = format(analysis, tree);
    const changes = 'changes' in outcome ? outcome.changes : [];
    expect(changed(tree, changes)).toBe('a:(ent 1) |[]\n; Th\uFFFDrisson\nb:(ent 1) |[]\n');
    expect(changes.map(({ text }) => text).join('')).not.toContain('\uFFFD');
  });
});

test('no query throws, wherever a text is damaged', () => {
  const whole = `!def (f x) (f (+ x x))\n!def A A\n!class (jar[] a:nb b:[::jar])\n!dfn (go :)\n!ifdef A\n${KILN}!endif
(pgm [] [(ptn F#fact:(fact (icst warm [] [A: B:] : :) ::) [])] [(f F.vw.sln)] [(inj [F [SYNC_ONCE now 1 1 stdin nil]])] 1) |[]`;
  const scrap = fc.constantFrom(
    '',
    '(',
    ')',
    '[',
    ']',
    '"',
    ':',
    '!',
    '.',
    '#',
    '\n',
    '\n!def ',
    '\n!class ',
    '\n!load ',
    '{',
    '\0',
  );
  const place = fc.nat(whole.length);
  const property = fc.property(place, fc.nat(300), scrap, place, (from, length, text, elsewhere) => {
    askEverything(...at(`${whole.slice(0, from)}${text}‸${whole.slice(from + length)}`), elsewhere);
  });
  fc.assert(property, { numRuns: 400 });
});
