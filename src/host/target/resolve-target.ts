import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { isWorldFile } from '../../engine/language/file-kinds.ts';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { canonicalName, checkInput } from './file-loader.ts';
import { InputError } from './input-error.ts';
import { readManifest } from './read-manifest.ts';
import { readSettingsXml } from './read-settings-xml.ts';
import type { Target } from './target.ts';

export interface TargetOptions {
  /** Replaces the classes file that the target names or would find. */
  readonly classes?: string;
  /** Stands in for the text of the masterplan.json or settings.xml on disk. */
  readonly text?: string;
  /** Compiled after the files that the target names. */
  readonly load?: readonly string[];
  /** Replaces the world files that the target names. */
  readonly world?: string;
}

const CLASSES_NAMES = ['classes.replicode', 'user.classes.replicode'];

/**
 * Takes a seed, a masterplan.json or its folder, or an OpenAERA settings.xml.
 * Throws an `InputError` unless the settings are sound and the files that they name can be read.
 */
export function resolveTarget(named: string, options: TargetOptions = {}): Target {
  const target = readTarget(named, options);
  const seed = checkInput(target.seed);
  const classes = target.classes ?? nearestClasses(path.dirname(seed));
  const load = filesAfterSeed(target, options).map(checkInput);
  return { ...target, seed, load, classes: classes === undefined ? undefined : checkInput(classes) };
}

/** Worlds come last, since the definitions before them decide whether the library's ejector is needed. */
function filesAfterSeed(target: Target, { load = [], world }: TargetOptions): string[] {
  if (world !== undefined && !isWorldFile(world))
    throw new InputError(`${world} is no world file: the name of one ends in .world.`);
  const own = world === undefined ? target.load : [...target.load.filter((file) => !isWorldFile(file)), world];
  return [...own, ...load].toSorted((a, b) => Number(isWorldFile(a)) - Number(isWorldFile(b)));
}

function readTarget(named: string, { classes, text }: TargetOptions): Target {
  if (existsSync(named) && statSync(named).isDirectory()) return readManifest(manifestIn(named), classes, text);
  switch (path.extname(named).toLowerCase()) {
    case '.json':
      return readManifest(named, classes, text);
    case '.xml':
      return readSettingsXml(named, classes, text);
    case '.world':
      throw new InputError(
        `${path.basename(named)} is a world, which needs an agent. Name it as "world" in a ${MANIFEST_NAME}, or on the command line give it to a seed with --world.`,
      );
    default:
      return { seed: named, classes, settings: DEFAULT_SETTINGS, load: [], warnings: [] };
  }
}

function manifestIn(folder: string): string {
  const manifest = path.join(folder, MANIFEST_NAME);
  if (existsSync(manifest)) return manifest;
  throw new InputError(`${folder} has no ${MANIFEST_NAME}. Name a .replicode file or a settings.xml instead.`);
}

/** The classes file in `folder`, or else in the closest folder above it that has one. */
export function nearestClasses(folder: string): string | undefined {
  const found = CLASSES_NAMES.map((name) => path.join(folder, name)).find((file) => existsSync(file));
  if (found !== undefined) return canonicalName(found);
  const parent = path.dirname(folder);
  return parent === folder ? undefined : nearestClasses(parent);
}
