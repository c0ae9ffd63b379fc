import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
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
    for (const [name, value] of Object.entries(element.attributes)) {
      const offset = offsetOf(config.text, element, name);
      if (attributes.has(name)) config.report('error', offset, 'repeated-setting', `${name} is given twice.`);
      attributes.set(name, { value, offset });
    }
    for (const child of element.children) if (child instanceof XmlElement) collect(child);
  };
  collect(root);
  return attributes;
}

function parseRoot(config: ConfigFile): XmlElement | null {
  try {
    return parseXml(config.text, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const reason = error.message.replace(/ \(line \d+.*/s, '');
    return config.fail(error.pos, 'malformed-xml', `This is not XML in UTF-8: ${reason}.`);
  }
}

/** The parser places elements only, so the attribute is looked for from the start of its element. */
function offsetOf(text: string, element: XmlElement, name: string): number {
  const assignment = /([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g;
  assignment.lastIndex = element.start;
  for (const match of text.matchAll(assignment)) if (match[1] === name) return match.index;
  return element.start;
}
