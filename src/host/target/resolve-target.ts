import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { canonicalName, checkInput } from './file-loader.ts';
import { InputError } from './input-error.ts';
import { MANIFEST_NAME, readManifest } from './read-manifest.ts';
import { readSettingsXml } from './read-settings-xml.ts';
import type { Target } from './target.ts';

export interface TargetOptions {
  /** Replaces the classes file that the target names or would find. */
  readonly classes?: string;
}

const CLASSES_NAMES = ['classes.replicode', 'user.classes.replicode'];

/**
 * Takes a seed, a masterplan.json or its folder, or an OpenAERA settings.xml.
 * Throws an `InputError` unless the settings are sound and the seed and classes file can be read.
 */
export function resolveTarget(named: string, options: TargetOptions = {}): Target {
  const target = readTarget(named, options.classes);
  const seed = checkInput(target.seed);
  const classes = target.classes ?? nearestClasses(path.dirname(seed));
  return { ...target, seed, classes: classes === undefined ? undefined : checkInput(classes) };
}

function readTarget(named: string, classes: string | undefined): Target {
  if (existsSync(named) && statSync(named).isDirectory()) return readManifest(manifestIn(named), classes);
  switch (path.extname(named).toLowerCase()) {
    case '.json':
      return readManifest(named, classes);
    case '.xml':
      return readSettingsXml(named, classes);
    default:
      return { seed: named, classes, settings: DEFAULT_SETTINGS, dumps: [], warnings: [] };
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
