import { test } from 'vitest';
import { checkLint } from './check-lint.ts';

test('an activation threshold of 1 is one finding, at the threshold', () => {
  checkLint(
    `
    shed:(std_grp 2 0 1 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    ;                 ^ warning activation-under-threshold
    (SEEN hot) (IN shed)
    watch:(pgm [] [(ptn (fact (mk.val kiln : : :) ::) [])] [] [] 1) |[]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 1]]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 1]]
  `,
    { fixed: false },
  );
});

test('so is a lower one that all views miss', () => {
  checkLint(
    `
    shed:(std_grp 2 0 0.9 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    ;                 ^^^ warning activation-under-threshold
    (SEEN hot) (IN shed)
    watch:(pgm [] [(ptn (fact (mk.val kiln : : :) ::) [])] [] [] 1) |[]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 0.5]]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 0.6]]
  `,
    { fixed: false },
  );
});

test('a view is at fault where another passes', () => {
  checkLint(
    `
    shed:(std_grp 2 0 0.9 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    (SEEN hot) (IN shed)
    watch:(pgm [] [(ptn (fact (mk.val kiln : : :) ::) [])] [] [] 1) |[]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 0.5]]
    ;                                              ^^^ warning activation-under-threshold
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 1]]
  `,
    { fixed: 'shed nil 1]]\n(RUN' },
  );
});

test('a saliency threshold of 1', () => {
  checkLint(
    `
    shed:(std_grp 2 1 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
    ;               ^ warning saliency-under-threshold
    (SEEN hot) (IN shed)
    watch:(pgm [] [(ptn (fact (mk.val kiln : : :) ::) [])] [] [] 1) |[]
    (RUN watch) [[SYNC_ONCE now 0 forever shed nil 1]]
  `,
    { fixed: false },
  );
});

test('a fact that a program builds and never offers, though others match too', () => {
  checkLint(
    `
    watch:(pgm [] [(ptn (fact (mk.val kiln : : :) ::) [])] [] [] 1) |[]
    (RUN watch) (ACTIVE stdin)
    tell:(pgm [] [] [] [(inj [(fact hot now now 1 1) [SYNC_ONCE now 0 1 stdin nil]])] 1) |[]
    ;                                                               ^ warning saliency-under-threshold
    (RUN tell) (ACTIVE stdin)
  `,
    { fixed: 'now 1 1 stdin' },
  );
});

test('a success rate of 0 is fine in a model that is phased out', () => {
  checkLint(`
    (SEEN (goal (SEEN hot) self nil 1)) (IN primary)
    (mdl [] [(fact (mk.val kiln fuel 5 :) A: B: ::) (fact (mk.val kiln heat 600 :) A: B: ::)] [] [] [stdin] 0 1 0 0 1) []
       [SYNC_ONCE now 0 forever primary nil 0]
    ; lint-ignore-file activation-under-threshold
  `);
});
