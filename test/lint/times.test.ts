import { test } from 'vitest';
import { checkLint } from './check-lint.ts';

test('a delay without its unit is one finding, which leaves the backward guard alone', () => {
  checkLint(
    `
    (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
    [C:(+ A 100) D:(+ B 100ms)] [A:(- C 100ms) B:(- D 100ms)]) (ACTIVE primary)
    ;  ^^^^^^^^^ warning time-without-unit
  `,
    { fixed: false },
  );
});

test('a real delay in plain microseconds is fine', () => {
  checkLint(`
    (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
    [C:(+ A 100000) D:(+ B 100000)] []) (ACTIVE primary)
  `);
});

test('both ends of an interval from one time', () => {
  checkLint(
    `
    (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
    [C:(+ B 100ms) D:(+ B 100ms)] []) (ACTIVE primary)
    ;^^^^^^^^^^^^^ warning empty-interval
  `,
    { fixed: false, related: ['D:(+ B 100ms)'] },
  );
});

test('the ends of an interval crossed', () => {
  checkLint(`
    (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
    [C:(+ B 100ms) D:(+ A 100ms)] []) (ACTIVE primary)
    ;^^^^^^^^^^^^^ warning empty-interval
  `);
});

test('an interval with a length may be counted from one time', () => {
  checkLint(`
    (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
    [C:(+ B 100ms) D:(+ B 200ms)] []) (ACTIVE primary)
  `);
});

test('a fact that ends before it starts', () => {
  checkLint(
    `
    (fact hot 2s:0ms:0us 1s:0ms:0us 1 1) (IN stdin)
    ;         ^^^^^^^^^^ warning empty-interval
  `,
    { fixed: false },
  );
});
