import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { FILE_LIMITS } from '../../engine/settings/file-limits.ts';
import type { ConfigFile } from './config-file.ts';

export interface Attribute {
  readonly value: string;
  readonly offset: number;
}

const ROOT = 'AERAConfiguration';

/** Every attribute of a settings.xml. No two elements share a name for one, so the name alone is the key. */
export function readAttributes(config: ConfigFile): ReadonlyMap<string, Attribute> {
  const root = parseRoot(config);
  if (root?.name !== ROOT) {
    return config.fail(root?.start ?? 0, 'not-settings', `The root of an OpenAERA settings file is <${ROOT}>.`);
  }
  const attributes = new Map<string, Attribute>();
  const collect = (element: XmlElement): void => {
    const offsets = offsetsIn(config.text, element);
    for (const [name, value] of Object.entries(element.attributes)) {
      const offset = offsets.get(name) ?? element.start;
      if (attributes.has(name)) config.report('error', offset, 'repeated-setting', `${name} is given twice.`);
      attributes.set(name, { value, offset });
    }
    for (const child of element.children) if (child instanceof XmlElement) collect(child);
  };
  collect(root);
  return attributes;
}

function parseRoot(config: ConfigFile): XmlElement | null {
  // The parser recurses, so elements are counted before it sees them.
  const surplus = [...config.text.matchAll(/<[^\s!?/]/g)][FILE_LIMITS.xmlElements];
  if (surplus) config.failAtLimit(surplus.index, 'size', FILE_LIMITS.xmlElements, 'elements');
  try {
    return parseXml(config.text, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const reason = error.message.replace(/ \(line \d+.*/s, '');
    return config.fail(error.pos, 'malformed-xml', `This is not XML in UTF-8: ${reason}.`);
  }
}

/** The parser places elements only, so their attributes are read again from after the name. */
function offsetsIn(text: string, { start, name }: XmlElement): Map<string, number> {
  const assignment = /(\s+)([^\s=>]+)\s*=\s*(?:"[^"]*"|'[^']*')/gy;
  assignment.lastIndex = start + 1 + name.length;
  return new Map(
    Array.from(text.matchAll(assignment), ({ index, 1: gap = '', 2: key = '' }) => [key, index + gap.length]),
  );
}
