import { describe, test } from 'vitest';
import { checkLint } from './check-lint.ts';

const WATCH = `watch:(pgm [] [(ptn (fact (mk.val kiln heat : :) ::) [])] [] [] 1) |[]`;
const AIM = `(MODEL [] [(fact (mk.val kiln heat 700 1) A: B: ::) (fact run A: B: ::)] [] []) (ACTIVE primary)`;
const TICK = `[(ptn (fact (mk.val kiln heat : :) From: To: ::) [])]`;

describe('inputs-never-reach-group', () => {
  test('a group that sees another gets its inputs, one level deep', () => {
    checkLint(
      `
      far:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
      near:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever far nil COV_OFF 1]]
      yard:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever near nil COV_OFF 1]]
      open:(mk.val kiln door 1 1) |[]
      (SEEN open) (IN yard)
      p:(pgm [] [(ptn (fact open ::) [])] [] [] 1) |[]
      (RUN p) (ACTIVE near)
      (RUN p) (ACTIVE far)
      ;               ^^^ warning inputs-never-reach-group
    `,
      { related: ['yard'] },
    );
  });

  test('the auto-focus passes on facts, and nothing else', () => {
    checkLint(
      `
      ${WATCH}
      (RUN watch) (ACTIVE primary)
      (val 1 1) (IN stdin)
      p:(pgm [] [(ptn (val ::) [])] [] [] 1) |[]
      (RUN p) (ACTIVE primary)
      ;               ^^^^^^^ warning inputs-never-reach-group
    `,
      { fixed: '(RUN p) (ACTIVE stdin)' },
    );
  });

  test('an ins', () => {
    checkLint(
      `
      ${WATCH}
      start:(pgm [] [] [] [(inj [(ins watch [] RUN_ALWAYS 0us VOLATILE SILENT) [SYNC_ONCE now 0 forever drives nil 1]])] 1) |[]
      ;                                                                                                 ^^^^^^ warning inputs-never-reach-group
      (RUN start) (ACTIVE stdin)
    `,
      { fixed: 'forever stdin nil 1' },
    );
  });

  test('a fact in the wrong group is one finding, however many wait for it', () => {
    checkLint(
      `
      open:(mk.val kiln door 1 1) |[]
      (SEEN open) (IN stdout)
      (STATE [(fact (mk.val kiln door : :) A: B: ::)]) (ACTIVE primary)
      ;                                                        ^^^^^^^ warning inputs-never-reach-group
      (STATE [(fact (mk.val K: door 1 :) A: B: ::)]) (ACTIVE primary)
    `,
      { fixed: '(SEEN open) (IN stdin)', related: ['stdout', 'primary'] },
    );
  });

  test('a state away from its users', () => {
    checkLint(
      `
      s:(STATE [(fact (mk.val kiln heat H: :) A: B: ::)]) (ACTIVE stdin)
      (STATE [(fact (icst s [] [H:] : :) A: B: ::)]) (ACTIVE primary)
      ;                                                      ^^^^^^^ warning inputs-never-reach-group
    `,
      { fixed: 'A: B: ::)]) (ACTIVE primary)\n(STATE' },
    );
  });
});

describe('pattern-never-produced', () => {
  test('an attribute that nothing has', () => {
    checkLint(
      `
      p:(pgm [] [(ptn (fact (mk.val kiln door : :) ::) [])] [] [] 1) |[]
      ;               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning pattern-never-produced
      (RUN p) (ACTIVE stdin)
    `,
      { fixed: false },
    );
  });

  test('a label stays on the marker', () => {
    checkLint(
      `
      p:(pgm [] [(ptn M:(mk.val kiln heat ::) [])] [] [(prb [1 "print" "" [M]])] 1) |[]
      ;                 ^^^^^^^^^^^^^^^^^^^^^ warning pattern-never-produced
      (RUN p) (ACTIVE stdin)
    `,
      { fixed: '(ptn (fact M:(mk.val kiln heat ::) ::) [])' },
    );
  });

  test('a device that has been woken may report anything', () => {
    checkLint(`
      p:(pgm [] [(ptn (fact (mk.val kiln door : :) ::) [])] [] [(cmd ready ["ball" kiln] 1)] 1) |[]
      (RUN p) (ACTIVE stdin)
    `);
  });

  test('a prediction feeds a state, but not a program', () => {
    checkLint(`
      (MODEL [] [(fact (mk.val kiln heat H: :) A: B: ::) (fact (mk.val kiln door H: :) A: B: ::)] [] []) (ACTIVE primary)
      (STATE [(fact (mk.val kiln door : :) A: B: ::)]) (ACTIVE primary)
      p:(pgm [] [(ptn (fact (mk.val kiln door : :) ::) [])] [] [] 1) |[]
      ;               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning pattern-never-produced
      (RUN p) (ACTIVE primary)
    `);
  });

  test('notifications, perf and anti-programs are left alone', () => {
    checkLint(`
      p:(pgm [] [(ptn (mk.new ::) []) (ptn (fact (perf ::) ::) [])] [] [] 1) |[]
      q:(|pgm [] [(ptn (val ::) [])] [] [] 1) |[]
      (RUN p) (ACTIVE stdin)
      (RUN q) (ACTIVE stdin)
    `);
  });
});

describe('thresholds', () => {
  test('a saliency', () => {
    checkLint(
      `
      open:(mk.val kiln door 1 1) |[]
      (SEEN open) [[SYNC_ONCE now 0 1 stdin nil]]
      ;                           ^ warning saliency-under-threshold
      (STATE [(fact (mk.val kiln door : :) A: B: ::)]) (ACTIVE primary)
    `,
      { fixed: 'now 1 1 stdin' },
    );
  });

  test('the activation of an ins', () => {
    checkLint(
      `
      ${WATCH}
      start:(pgm [] [] [] [(inj [(ins watch [] RUN_ALWAYS 0us VOLATILE SILENT) [SYNC_ONCE now 0 forever primary nil 0.4]])] 1) |[]
      ;                                                                                                             ^^^ warning activation-under-threshold
      (RUN start) (ACTIVE stdin)
    `,
      { fixed: 'primary nil 1]' },
    );
  });

  test('a program may be woken, and a model may wait in the secondary group', () => {
    checkLint(`
      ${WATCH}
      sleeper:(RUN watch) [[SYNC_ONCE now 0 forever stdin nil 0]]
      wake:(pgm [] [] [] [(inj [sleeper [SYNC_ONCE now 0 forever stdin nil 1]])] 1) |[]
      (RUN wake) (ACTIVE stdin)
      (STATE [(fact (mk.val kiln heat : :) A: B: ::)]) [[SYNC_ONCE now 0 forever primary nil 0] [SYNC_ONCE now 0 forever secondary nil 0.35]]
    `);
  });
});

describe('commands and drives', () => {
  test('passing a goal on does not answer it', () => {
    checkLint(
      `
      ${AIM}
      (SEEN (goal (SEEN run) self nil 1)) (IN primary)
      (MODEL [] [(fact (cmd stoke [] :) A: B: ::) (fact (mk.val kiln heat 700 :) A: B: ::)] [] []) (ACTIVE primary)
      ;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning command-never-ejected
      pass:(pgm [] [(ptn F:(fact (goal (fact (cmd ::) ::) ::) ::) [])] [] [(inj [F [SYNC_ONCE now 1 1 stdout nil]])] 1) |[]
      (RUN pass) (ACTIVE primary)
    `,
      { fixed: '(cmd stoke Arguments 1)' },
    );
  });

  test('an ejector in stdin', () => {
    checkLint(
      `
      obey:(pgm [] [(ptn (fact (goal (fact C:(cmd ::) ::) ::) ::) [])] [] [C] 1) |[]
      (RUN obey) (ACTIVE stdin)
      ;                  ^^^^^ warning ejector-outside-primary
    `,
      { fixed: '(ACTIVE primary)' },
    );
  });

  test('the model is for another drive', () => {
    checkLint(`
      ${AIM}
      (SEEN (goal (SEEN kiln) self nil 1)) (IN primary)
      ;           ^^^^^^^^^^^ warning drive-without-model
    `);
  });

  test('the drive is raised where its model cannot hear it', () => {
    checkLint(
      `
      ${AIM}
      (SEEN (goal (SEEN run) self nil 1)) (IN drives)
      ;                                       ^^^^^^ warning drive-without-model
    `,
      { fixed: '(IN primary)' },
    );
  });

  test('a drive a frame ahead', () => {
    checkLint(
      `
      ${AIM}
      urge:(pgm [] ${TICK} [] []
         (inj [G:(goal (fact run (+ From sampling_period) (+ To 1s) 1 1) self nil 1) []])
      ;                          ^^^^^^^^^^^^^^^^^^^^^^^^ warning drive-starts-next-frame
         (inj [(fact G now now 1 1) [SYNC_ONCE now 1 1 primary nil]])
      1) |[]
      (RUN urge) (ACTIVE stdin)
    `,
      { fixed: '(fact run From (+ To 1s)' },
    );
  });

  test('a drive may wait for the frame that it is about', () => {
    checkLint(`
      ${AIM}
      urge:(pgm [] ${TICK} [] []
         (inj [(fact (goal (fact run To (+ To 1s) 1 1) self nil 1) Soon:(+ To 10ms) Soon 1 1) [SYNC_ONCE Soon 1 1 primary nil]])
      1) |[]
      (RUN urge) (ACTIVE stdin)
    `);
  });
});

describe('what never runs', () => {
  test('a program without inputs', () => {
    checkLint(
      `
      hello:(pgm [] [] [] [] 1) |[]; greets
      ^^^^^^ warning program-never-instantiated
    `,
      { fixed: '; greets\n(ipgm hello |[] RUN_ONCE' },
    );
  });

  test('an ipgm without a view', () => {
    checkLint(`
      ${WATCH}
      idle:(RUN watch) |[]
      ^^^^^ warning never-in-a-group
    `);
  });

  test('the unused in a seed, but not in a loaded file', () => {
    checkLint(
      `
      !load parts
      !def LIMIT 900
      ;    ^^^^^ warning unused-macro
      spare:(ent 1) [[SYNC_ONCE now 0 forever root nil]]
      ^^^^^^ warning unused-definition
      ${WATCH}
      (RUN watch) (ACTIVE stdin)
    `,
      { files: { parts: '!def OTHER 1\nother:(ent 1) |[]\n' } },
    );
  });
});
