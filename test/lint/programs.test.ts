import { describe, test } from 'vitest';
import { checkLint } from './check-lint.ts';

const HEAT = `(ptn (fact (mk.val kiln heat H: :) From: To: ::) [])`;
const FUEL = `(ptn (fact (mk.val kiln fuel F: :) Start: End: ::) [])`;
const RUNS = `(RUN p) (ACTIVE stdin)`;

describe('times', () => {
  test('timestamps added in a model', () => {
    checkLint(
      `
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) A: D: ::)] [D:(+ A B)] []) (ACTIVE primary)
      ;                                                                                        ^^^^^^^ error timestamps-added
    `,
      { fixed: false },
    );
  });

  test('timestamps added through a label', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [Soon:(+ now 1s) (< From (+ Soon this.vw.ijt))] [] 1) |[]
      ;                        ^^^^^^^^^^^^^^^^^^^^ error timestamps-added
      ${RUNS}
    `);
  });

  test('a duration on the left', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [(= 1s now)] [] 1) |[]
      ;^^^^^^^^^^ error timestamp-compared-with-duration
      ${RUNS}
    `,
      { fixed: '(= (+ this.vw.ijt 1s) now)' },
    );
  });

  test('a duration from a template', () => {
    checkLint(`
      p:(pgm [(ptn Limit: [])] [${HEAT}]
      [(< To Limit)] [] 1) |[]
      ;^^^^^^^^^^^^ error timestamp-compared-with-duration
      (ipgm p [1s] RUN_ALWAYS 0us VOLATILE SILENT 1) (ACTIVE stdin)
    `);
  });

  test('a product behind a label', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [Wait:(* H 1ms) (> (- To From) Wait)] [] 1) |[]
      ;     ^^^^^^^^^ warning number-times-duration
      ${RUNS}
    `,
      { fixed: 'Wait:(* 1ms H)' },
    );
  });

  test('a product added to a timestamp counts microseconds', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(> now (+ From (* 3 50ms)))] [] 1) |[]
      ${RUNS}
    `);
  });

  test('a duration compared with a number', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(> (- To From) 100)] [] 1) |[]
      ;^^^^^^^^^^^^^^^^^^^ warning type-mismatch
      ${RUNS}
    `);
  });

  test('a duration as the end of a fact', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [] [(inj [(fact hot From (- To From) 1 1) []])] 1) |[]
      ;                        ^^^^^^^^^^^ warning type-mismatch
      ${RUNS}
    `);
  });

  test('vectors take numbers', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(> (dis (* 2 (vec2 1 1)) (/ H 2)) 0)] [] 1) |[]
      ${RUNS}
    `);
  });
});

describe('guards-contradict', () => {
  test('operands in either order', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [(<= 900 H) (> H 0) (< H 900)] [] 1) |[]
      ;                   ^^^^^^^^^ warning guards-contradict
      ${RUNS}
    `,
      { fixed: '[(<= 900 H) (> H 0)]', related: ['(<= 900 H)'] },
    );
  });

  test('two variables', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(< From To) (<= To From)] [] 1) |[]
      ;            ^^^^^^^^^^^^ warning guards-contradict
      ${RUNS}
    `);
  });

  test('a computed duration', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(> (- To From) 1s) (= (- To From) 100ms)] [] 1) |[]
      ;                   ^^^^^^^^^^^^^^^^^^^^^ warning guards-contradict
      ${RUNS}
    `);
  });

  test('two objects', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(= H kiln) (= H door)] [] 1) |[]
      ;           ^^^^^^^^^^ warning guards-contradict
      ${RUNS}
    `);
  });

  test('one guard is inside the pattern', () => {
    checkLint(`
      p:(pgm [] [(ptn (fact (mk.val kiln heat H: :) ::) [(= H 5)])]
      [(<> H 5)] [] 1) |[]
      ;^^^^^^^^ warning guards-contradict
      ${RUNS}
    `);
  });

  test('a range, a single value and two draws are fine', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [(>= H 5) (<= H 5) (<> H 6) (> (rnd 9) 5) (< (rnd 9) 2)] [] 1) |[]
      ${RUNS}
    `);
  });
});

describe('stale-input', () => {
  test('a guard on the values is not enough', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}
       (ptn (fact (mk.val kiln fuel F: :) Start: End: ::) [])]
      ;     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning stale-input
      [(> H F) (< From To)] [] 1) |[]
      ${RUNS}
    `,
      { fixed: '(< From To) (< Start To) (> End From)]' },
    );
  });

  test('related through a label', () => {
    checkLint(`
      p:(pgm [] [${HEAT} ${FUEL}]
      [Gap:(- Start From) (< Gap 100ms)] [] 1) |[]
      ${RUNS}
    `);
  });

  test('related by a shared variable', () => {
    checkLint(`
      p:(pgm [] [${HEAT} (ptn (fact (mk.val kiln fuel : :) From End: ::) [])]
      [] [] 1) |[]
      ${RUNS}
    `);
  });

  test('a time scope within a frame', () => {
    checkLint(`
      p:(pgm [] [${HEAT} ${FUEL}] [] [] 1) |[]
      (ipgm p [] RUN_ALWAYS 50ms STATIC SILENT 1) (ACTIVE stdin)
    `);
  });

  test('an axiom never goes stale', () => {
    checkLint(`
      open:(mk.val kiln door 1 1) |[]
      (fact open EPOCH GIGASEC 1 1) [[SYNC_AXIOM now 1 forever stdin nil]]
      p:(pgm [] [${HEAT} (ptn (fact (mk.val kiln door : :) A: B: ::) [])]
      [] [] 1) |[]
      ${RUNS}
    `);
  });
});

describe('injections', () => {
  test('an ins with too many arguments', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [] [(inj [(ins p [1] RUN_ONCE 0us VOLATILE SILENT) []])] 1) |[]
      ;                ^^^ warning program-arguments
      ${RUNS}
    `);
  });

  test('a view out of order', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [] [(inj [hot [SYNC_ONCE 1 From 1 stdout nil]])] 1) |[]
      ;             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error malformed-view
      ${RUNS}
    `,
      { fixed: '[SYNC_ONCE From 1 1 stdout nil]' },
    );
  });

  test('a view without an activation', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [] [(inj [(ins p [] RUN_ONCE 0us VOLATILE SILENT) [SYNC_ONCE now 0 1 stdin nil]])] 1) |[]
      ;                                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error malformed-view
      ${RUNS}
    `,
      { fixed: 'stdin nil 1]' },
    );
  });

  test('saliency and resilience swapped', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [] [(inj [hot [SYNC_ONCE now forever 1 stdout nil]])] 1) |[]
      ;                            ^^^^^^^ warning control-out-of-range
      ${RUNS}
    `,
      { fixed: 'now 1 forever' },
    );
  });

  test('an inline marker on its way to the models', () => {
    checkLint(
      `
      p:(pgm [] [${HEAT}]
      [] [(inj [(fact (mk.val kiln door H 1) From To 1 1) [SYNC_ONCE now 1 1 stdin nil]])] 1) |[]
      ;               ^^^^^^^^^^^^^^^^^^^^^^ warning payload-written-inline
      ${RUNS}
    `,
      { fixed: '[(inj [kiln_door:(mk.val kiln door H 1) []]) (inj [(fact kiln_door From' },
    );
  });

  test('a command that does nothing', () => {
    checkLint(`
      p:(pgm [] [${HEAT}]
      [] [(swp [1])] 1) |[]
      ;   ^^^^^^^^^ warning command-does-nothing
      ${RUNS}
    `);
  });
});

describe("the compiler's errors", () => {
  test('a missing psln_thr in a pattern', () => {
    checkLint(
      `
      p:(pgm [] [(ptn (fact (mk.val kiln heat H:) ::) [])] [] [] 1) |[]
      ;                     ^^^^^^^^^^^^^^^^^^^^^ error member-count
      ${RUNS}
    `,
      { fixed: '(mk.val kiln heat H: :)' },
    );
  });

  test('a misspelt class', () => {
    checkLint(
      `
      (mk.vla kiln heat 1 1) (IN stdin)
      ;^^^^^^ error unknown-class
    `,
      { fixed: '(mk.val kiln' },
    );
  });

  test('a second label takes the uses below it', () => {
    checkLint(
      `
      a:(val 1 1) (IN stdin)
      a:(val 2 1) |[]
      ^^ error duplicate-label
      (val a 1) (IN stdin)
    `,
      { fixed: 'a_2:(val 2 1) |[]\n(val a_2 1)' },
    );
  });

  test('a view with several members astray is one error', () => {
    checkLint(
      `
      (val 1 1) [[now stdin SYNC_ONCE 1 forever nil]]
      ;           ^^^ error wrong-type
    `,
      { fixed: '[SYNC_ONCE now 1 forever stdin nil]' },
    );
  });
});
