import { describe, test } from 'vitest';
import { checkLint } from './check-lint.ts';

/** A goal, so that models must be able to plan, and a program that sends any command. */
const PLANS = `(SEEN (goal (SEEN hot) self nil 1)) (IN primary) obey:(pgm [] [(ptn (fact (goal (fact C:(cmd ::) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)`;
const STOKING = `[(fact (cmd stoke [By:] :) A: B: ::) (fact (mk.val kiln heat New: :) A: B: ::)]`;

describe('right-side-unassigned', () => {
  test('inverts a nested guard, and keeps the layout of a block', () => {
    checkLint(
      `
      !def GAIN 3
      (MODEL [] []
         (fact (cmd stoke [By:] :) A: B: ::)
         (fact (mk.val kiln heat New: :) A: D: ::)
      ;  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning right-side-unassigned
      []
         D:(+ B 100ms); one frame
      []
         By:(/ (- New 20) GAIN)
      ) (ACTIVE primary)
    `,
      { fixed: '; one frame\n   New:(+ (* By GAIN) 20)\n' },
    );
  });

  test('a requirement needs only its times', () => {
    checkLint(
      `
      m:(MODEL [] ${STOKING} [New:(id By)] []) (ACTIVE primary)
      (MODEL [] [(fact (mk.val kiln fuel 5 :) A: B: ::)
       (fact (imdl m [] [By: New:] : :) C: B: ::)] [] []) (ACTIVE primary)
      ;^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning right-side-unassigned
    `,
      { fixed: false },
    );
  });
});

describe('command-argument-unassigned', () => {
  test('derives the times too', () => {
    checkLint(
      `
      ${PLANS}
      (MODEL [] [(fact (cmd stoke [By:] :) A: B: ::) (fact (mk.val kiln heat New: :) C: D: ::)]
      ;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error command-argument-unassigned
      [New:(- 900 By) C:(+ A 100ms) D:(+ B 100ms)] |[]) (ACTIVE primary)
    `,
      { fixed: '[By:(- 900 New) A:(- C 100ms) B:(- D 100ms)]' },
    );
  });

  test('a requirement may supply an exposed value, in both directions', () => {
    checkLint(`
      ${PLANS}
      m:(MODEL [] ${STOKING} [] []) (ACTIVE primary)
      (MODEL [] [(fact (mk.val kiln fuel F: :) A: B: ::) (fact (imdl m [] [F: 700] : :) A: B: ::)] [] []) (ACTIVE primary)
    `);
  });

  test('a model may only predict', () => {
    checkLint(`
      (MODEL [] ${STOKING} [New:(* By 2)] []) (ACTIVE primary)
    `);
  });

  test('a test that reads the argument is not a second finding', () => {
    checkLint(
      `
      ${PLANS}
      (MODEL [] [(fact (cmd stoke [By:] :) A: B: ::) (fact (mk.val kiln heat New: :) A: B: ::)]
      ;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error command-argument-unassigned
      [New:(* By 2)] [(> By 0)]) (ACTIVE primary)
    `,
      { fixed: '[By:(/ New 2) (> By 0)]' },
    );
  });
});

describe('left-side-untimed', () => {
  test('is derived from the forward guards', () => {
    checkLint(
      `
      ${PLANS}
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
      ;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning left-side-untimed
      [C:(+ A 1s) D:(+ B 1s)] [A:(- C 1s)]) (ACTIVE primary)
    `,
      { fixed: 'B:(- D 1s)' },
    );
  });
});

describe('guard-reads-unassigned', () => {
  test('guards run in written order', () => {
    checkLint(
      `
      (MODEL [] ${STOKING}
      [(> New 0) New:(* By 2)] []) (ACTIVE primary)
      ;^^^^^^^^^ warning guard-reads-unassigned
    `,
      { related: ['New:(* By 2)'] },
    );
  });
});

describe('guards-not-inverse', () => {
  test('a wrong factor could be in either guard, so the author must choose', () => {
    checkLint(
      `
      (MODEL [] ${STOKING} [New:(* By 2)]
      [By:(* New 2)]) (ACTIVE primary)
      ;^^^^^^^^^^^^ warning guards-not-inverse
    `,
      { fixed: false, related: ['New:(* By 2)'] },
    );
  });

  test('a wrong delay', () => {
    checkLint(
      `
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
      [C:(+ A 100ms) D:(+ B 100ms)] [A:(- C 100ms) B:(- D 200ms)]) (ACTIVE primary)
      ;                                            ^^^^^^^^^^^^^ warning guards-not-inverse
    `,
      { fixed: 'B:(- D 100ms)' },
    );
  });

  test('a forward delay that disagrees with the other three is the wrong one', () => {
    checkLint(
      `
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
      [C:(- A 100ms) D:(+ B 100ms)] [A:(- C 100ms) B:(- D 100ms)]) (ACTIVE primary)
      ;^^^^^^^^^^^^^ warning guards-not-inverse
    `,
      { fixed: '[C:(+ A 100ms)', related: ['A:(- C 100ms)'] },
    );
  });

  test('delays that the other end does not decide are left to the author', () => {
    checkLint(
      `
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) C: D: ::)]
      [C:(+ A 50ms) D:(+ B 100ms)] [A:(- C 70ms) B:(- D 100ms)]) (ACTIVE primary)
      ;                             ^^^^^^^^^^^^ warning guards-not-inverse
    `,
      { fixed: false },
    );
  });

  test('a limit on either side, and a rounded factor, are fine', () => {
    checkLint(`
      (MODEL [] ${STOKING} [New:(min 2 (+ By 1))] [By:(- New 1)]) (ACTIVE primary)
      (MODEL [] ${STOKING} [New:(+ By 1)] [By:(min -99 (- New 1))]) (ACTIVE primary)
      (MODEL [] ${STOKING} [New:(* By 3)] [By:(* New 0.33333)]) (ACTIVE primary)
    `);
  });
});

describe('guard-overrides-template', () => {
  test('has no fix if the value is also in a pattern', () => {
    checkLint(
      `
      m:(MODEL [New:] ${STOKING}
      [New:(+ New By)] [By:(id New)]) (ACTIVE primary)
      ;^^^^^^^^^^^^^^ warning guard-overrides-template
      (MODEL [] [(fact (mk.val kiln heat H: :) A: B: ::) (fact (imdl m [H:] [By:] : :) A: B: ::)] [] []) (ACTIVE primary)
    `,
      { fixed: false },
    );
  });
});

describe('guard-names-object', () => {
  test('in a state', () => {
    checkLint(
      `
      (cst [] [(fact (mk.val K: heat H: :) A: B: ::)] [(> H 0) (= kiln K)] [] [stdin] 1) (ACTIVE primary)
      ;                                                        ^^^^^^^^^^ warning guard-names-object
    `,
      { fixed: '(mk.val kiln heat H: :) A: B: ::)] [(> H 0)]' },
    );
  });

  test('an exposed variable stays', () => {
    checkLint(
      `
      s:(cst [] [(fact (mk.val K: heat : :) A: B: ::)] [(= K kiln)] [] [stdin] 1) (ACTIVE primary)
      ;                                                 ^^^^^^^^^^ warning guard-names-object
      (STATE [(fact (icst s [] [K:] : :) A: B: ::)]) (ACTIVE primary)
    `,
      { fixed: false },
    );
  });
});

describe('template-without-requirement', () => {
  test('marks the template', () => {
    checkLint(`
      (MODEL [New:] ${STOKING} [] []) (ACTIVE primary)
      ;      ^^^^^^ warning template-without-requirement
    `);
  });
});
