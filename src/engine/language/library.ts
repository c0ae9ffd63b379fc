/** The Replicode files that ship inside the compiler, so that a bare seed compiles anywhere. */
import actText from '../../../resources/library/act.replicode?raw';
import metaText from '../../../resources/library/meta.replicode?raw';
import physicsText from '../../../resources/library/physics.replicode?raw';
import bodyText from '../../../resources/library/physics.world?raw';
import standardText from '../../../resources/library/std.replicode?raw';
import classesText from '../../../resources/library/user.classes.replicode?raw';

export const BUNDLED_PREFIX = 'bundled:';
export const BUNDLED_STANDARD = `${BUNDLED_PREFIX}std.replicode`;
export const BUNDLED_CLASSES = `${BUNDLED_PREFIX}user.classes.replicode`;
export const BUNDLED_EJECTOR = `${BUNDLED_PREFIX}act.replicode`;
export const BUNDLED_BODY = `${BUNDLED_PREFIX}physics.world`;

/** The text of each bundled file, under the name that diagnostics and locations give it. */
export const BUNDLED_FILES: ReadonlyMap<string, string> = new Map([
  [BUNDLED_STANDARD, standardText],
  [BUNDLED_CLASSES, classesText],
  [`${BUNDLED_PREFIX}meta.replicode`, metaText],
  [BUNDLED_EJECTOR, actText],
  [`${BUNDLED_PREFIX}physics.replicode`, physicsText],
  [BUNDLED_BODY, bodyText],
]);
