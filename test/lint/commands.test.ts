import { test } from 'vitest';
import { checkLint } from './check-lint.ts';

test('a model with an argument too many gets no second ejector', () => {
  checkLint(
    `
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (MODEL [] [(fact (cmd stoke [kiln By:] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    ;                           ^^^^^^^^^^ warning command-arguments
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)
  `,
    { fixed: false, related: ['[N:]'] },
  );
});

test('the one pattern with an argument too few is the wrong one', () => {
  checkLint(
    `
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (MODEL [] [(fact (cmd stoke [kiln By:] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [kiln N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)
    log:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN log) (ACTIVE primary)
    ;                                                ^^^^ warning command-arguments
  `,
    { fixed: false },
  );
});

test('an object in another place', () => {
  checkLint(
    `
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (MODEL [] [(fact (cmd stoke [By: kiln] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    ;                           ^^^^^^^^^^ warning command-arguments
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [kiln N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)
  `,
    { fixed: false },
  );
});

test('two lengths that both sides use are an overload', () => {
  checkLint(`
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (MODEL [] [(fact (cmd stoke [kiln By:] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    (MODEL [] [(fact (cmd stoke [By:] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [kiln N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)
    other:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN other) (ACTIVE primary)
  `);
});

test('a command that is answered for another object gets no second ejector', () => {
  checkLint(
    `
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (MODEL [] [(fact (cmd stoke [door By:] :) A: B: ::) (fact (mk.val kiln heat By: :) A: B: ::)] [] []) (ACTIVE primary)
    ;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning command-never-ejected
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [kiln N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE primary)
  `,
    { fixed: false },
  );
});

test('a relay is not moved to where it puts the goals itself', () => {
  checkLint(
    `
    world:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    relay:(pgm [] [(ptn F:(fact (goal (fact (cmd ::) ::) ::) ::) [])] [] [(inj [F [SYNC_ONCE now 1 1 world nil]])] 1) |[]
    (RUN relay) (ACTIVE stdin)
    ;                   ^^^^^ warning ejector-outside-primary
  `,
    { fixed: '(ACTIVE primary)' },
  );
});

test('a relay cannot feed itself', () => {
  checkLint(
    `
    world:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    relay:(pgm [] [(ptn F:(fact (goal (fact (cmd ::) ::) ::) ::) [])] [] [(inj [F [SYNC_ONCE now 1 1 world nil]])] 1) |[]
    (RUN relay) (ACTIVE world)
    ;                   ^^^^^ warning ejector-outside-primary
  `,
    { fixed: '(ACTIVE primary)' },
  );
});

test('an ejector that could run before or behind a relay is not moved', () => {
  checkLint(
    `
    world:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    relay:(pgm [] [(ptn F:(fact (goal (fact (cmd ::) ::) ::) ::) [])] [] [(inj [F [SYNC_ONCE now 1 1 world nil]])] 1) |[]
    (RUN relay) (ACTIVE primary)
    obey:(pgm [] [(ptn (fact (goal (fact C:(cmd stoke [N:] :) ::) ::) ::) [])] [] [C] 1) |[] (RUN obey) (ACTIVE stdout)
    ;                                                                                                           ^^^^^^ warning ejector-outside-primary
  `,
    { fixed: false },
  );
});
