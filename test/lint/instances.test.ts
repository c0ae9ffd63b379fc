import { describe, test } from 'vitest';
import { checkLint } from './check-lint.ts';

const STOCKED = `stocked:(STATE [(fact (mk.val K: heat H: :) A: B: ::) (fact (mk.val K: fuel F: :) A: B: ::)]) (ACTIVE primary)`;

describe('instance-arguments', () => {
  test('in a nested state, and not again in its users', () => {
    checkLint(
      `
      ${STOCKED}
      outer:(STATE [(fact (icst stocked [] [K: H: F: G:] : :) A: B: ::)]) (ACTIVE primary)
      ;                                    ^^^^^^^^^^^^^ error instance-arguments
      (STATE [(fact (icst outer [] [K: H: F:] : :) A: B: ::)]) (ACTIVE primary)
    `,
      { fixed: 'stocked [] [K: H: F:]' },
    );
  });

  test('in a program, where a wildcard fills the gap', () => {
    checkLint(
      `
      ${STOCKED}
      p:(pgm [] [(ptn (fact (icst stocked [] [K: F:] : :) ::) [])] [] [] 1) |[]
      ;                                      ^^^^^^^ error instance-arguments
      (RUN p) (ACTIVE primary)
    `,
      { fixed: '[K: : F:]' },
    );
  });

  test('in the template of a strong requirement, with other names', () => {
    checkLint(
      `
      m:(MODEL [K: H:] [(fact (cmd stoke [K:] :) A: B: ::) (fact (mk.val K: heat H: :) A: B: ::)] [] []) (ACTIVE primary)
      (MODEL [] [(fact (mk.val It: fuel 5 :) A: B: ::) (|fact (imdl m [It:] [] : :) A: B: ::)] [] []) (ACTIVE primary)
      ;                                                               ^^^^^ error instance-arguments
    `,
      { fixed: false },
    );
  });

  test('a rest, a variable for the list, and data are not counted', () => {
    checkLint(`
      ${STOCKED}
      (STATE [(fact (icst stocked [] [K: ::] : :) A: B: ::) (fact (icst stocked : All: : :) A: B: ::)]) (ACTIVE primary)
      (icst stocked [] [kiln] false 1) (IN stdin)
    `);
  });
});

describe('instance-argument-order', () => {
  test('with other names, by the kinds of the values', () => {
    checkLint(
      `
      ${STOCKED}
      (STATE [(fact (icst stocked [] [Degrees: Oven: Logs:] : :) A: B: ::) (fact (mk.val Oven: fuel 5 :) A: B: ::)]) (ACTIVE primary)
      ;                              ^^^^^^^^^^^^^^^^^^^^^^ error instance-argument-order
    `,
      { fixed: '[Oven: Degrees: Logs:]' },
    );
  });

  test('with constants, in a program', () => {
    checkLint(
      `
      ${STOCKED}
      p:(pgm [] [(ptn (fact (icst stocked [] [600 : kiln] : :) ::) [])] [] [] 1) |[]
      ;                                      ^^^^^^^^^^^^ error instance-argument-order
      (RUN p) (ACTIVE primary)
    `,
      { fixed: '[kiln : 600]' },
    );
  });

  test('two numbers of different attributes', () => {
    checkLint(
      `
      ${STOCKED}
      m:(MODEL [H: F:] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat N: :) A: B: ::)] [N:(+ H F)] []) (ACTIVE primary)
      (MODEL [] [(fact (icst stocked [] [K: H: F:] : :) A: B: ::) (fact (imdl m [F: H:] [N:] : :) A: B: ::)] [] []) (ACTIVE primary)
      ;                                                                         ^^^^^^^ error instance-argument-order
    `,
      { fixed: '(imdl m [H: F:]' },
    );
  });

  test('a relation may be read backwards', () => {
    checkLint(`
      joined:(mk.val kiln door kiln 1) |[]
      (SEEN joined) (IN stdin)
      link:(STATE [(fact (mk.val From: door To: :) A: B: ::)]) (ACTIVE primary)
      (STATE [(fact (icst link [] [To: From:] : :) A: B: ::) (fact (mk.val To: heat 600 :) A: B: ::)]) (ACTIVE primary)
    `);
  });
});
