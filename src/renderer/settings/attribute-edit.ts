/** Sets one number in an OpenAERA settings.xml, and leaves every other character as it is. */
import type { TextEdit } from '../../engine/analysis/edits.ts';

const COMMENT = /<!--[^]*?-->/g;
const ASSIGNMENT = /([^\s=<>]+)\s*=\s*("[^"]*"|'[^']*')/g;

/** A new attribute goes to the element in which OpenAERA looks for it. Nothing if the text is no such file. */
export function attributeEdit(text: string, name: string, value: number): Omit<TextEdit, 'file'> | undefined {
  const code = text.replace(COMMENT, (comment) => ' '.repeat(comment.length));
  for (const { 0: whole, 1: key, 2: quoted = '', index } of code.matchAll(ASSIGNMENT)) {
    const end = index + whole.length - 1;
    if (key === name) return { start: end - quoted.length + 2, end, text: String(value) };
  }
  const element = name === 'probe_level' ? 'Run' : 'System';
  const attribute = `${name}="${value}"`;
  const own = new RegExp(`<${element}(?=[\\s/>])(\\s*\\n[ \\t]*(?=\\w))?`).exec(code);
  if (own) {
    const at = own.index + element.length + 1;
    return { start: at, end: at, text: (own[1] ?? ' ') + attribute };
  }
  const root = /<AERAConfiguration[^>]*>/.exec(code);
  if (root === null) return undefined;
  const at = root.index + root[0].length;
  return { start: at, end: at, text: `${/\r?\n[ \t]*/.exec(text.slice(at))?.[0] ?? ''}<${element} ${attribute}/>` };
}
