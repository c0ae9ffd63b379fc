/** A state, and a model without backward guards, for tests of the editor at every level. */
export const KILN = `kiln:(ent 1) |[]
heat:(ont 1) |[]
; A kiln with a reading.
warm:(cst [] [(fact (mk.val Kiln: heat Old: :) T0: T1: : :)] [] [] [stdin] 1) |[]
firing:(mdl [Kiln: Old: (ti T0: T1:)] []
   (fact (cmd move [Kiln: By:] :) C0: C1: : :)
   (fact (mk.val Kiln: heat New: :) T2: T3: : :)
[]
   New:(+ Old By)
   T2:(+ T0 100ms)
   T3:(+ T1 100ms)
|[]
[stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`;
