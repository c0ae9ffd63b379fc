import type { JSONPath, Node, ParseError } from 'jsonc-parser';
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { FILE_LIMITS } from '../../engine/settings/file-limits.ts';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { tooDeepAt } from '../../protocol/json-nesting.ts';
import { ConfigFile } from './config-file.ts';
import { MANIFEST_FORMAT, manifestSchema } from './manifest-schema.ts';
import { describeFault } from '../../engine/settings/setting-rules.ts';
import type { Target } from './target.ts';

/** `classes` replaces the file's own, which then need not exist. */
export function readManifest(file: string, classes?: string, text?: string): Target {
  const config = new ConfigFile(file, text);
  const root = parseJson(config);
  refuseNewer(config, root);
  const result = manifestSchema.safeParse(getNodeValue(root));
  if (!result.success) {
    for (const issue of result.error.issues) reportIssue(config, root, issue);
    config.finish();
    throw result.error;
  }
  const manifest = result.data;
  const input = (key: string, written: string): string => config.findInput(written, offsetOf(root, [key]));
  return {
    title: manifest.title,
    description: manifest.description,
    seed: input('seed', manifest.seed),
    classes: classes ?? (manifest.classes && input('classes', manifest.classes)),
    load: [
      ...(manifest.load ?? []).map((written) => input('load', written)),
      ...(manifest.world === undefined ? [] : [input('world', manifest.world)]),
    ],
    lint: manifest.lint,
    settings: { ...DEFAULT_SETTINGS, ...manifest.settings },
    warnings: config.finish(),
  };
}

function parseJson(config: ConfigFile): Node {
  const tooDeep = tooDeepAt(config.text);
  if (tooDeep !== undefined) config.failAtLimit(tooDeep, 'nesting', FILE_LIMITS.jsonNesting, 'levels');
  const errors: ParseError[] = [];
  const root = parseTree(config.text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (root !== undefined && first === undefined) return root;
  const reason = first ? reasonFor(first, config.text) : 'value expected';
  return config.fail(first?.offset ?? 0, 'malformed-json', `This is not JSON in UTF-8: ${reason}.`);
}

function reasonFor({ error, offset }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidEscapeCharacter') return 'a backslash must be doubled, or be written as /';
  if (code !== 'InvalidSymbol') return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  const symbol = text.codePointAt(offset) ?? 0;
  if (/[\p{L}'‘’“”„]/u.test(String.fromCodePoint(symbol))) return 'a name or a text needs straight double quotes';
  return `the character U+${symbol.toString(16).toUpperCase().padStart(4, '0')} cannot stand here`;
}

/** Before all else, since its other fields would look like mistakes. */
function refuseNewer(config: ConfigFile, root: Node): void {
  const format: unknown = findNodeAtLocation(root, ['format'])?.value;
  if (typeof format !== 'number' || format <= MANIFEST_FORMAT) return;
  const message = `This project has format version ${format}, and this Masterplan Workbench reads up to ${MANIFEST_FORMAT}. Open it with a newer one.`;
  config.fail(offsetOf(root, ['format']), 'newer-format', message);
}

/** Where the key of the member at `path` starts. */
function offsetOf(root: Node, path: JSONPath): number {
  return (findNodeAtLocation(root, path)?.parent ?? root).offset;
}

function reportIssue(config: ConfigFile, root: Node, issue: z.core.$ZodIssue): void {
  const path = issue.path.map((step) => (typeof step === 'number' ? step : String(step)));
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) {
      const message = `There is no ${path.length === 0 ? 'field' : 'setting'} named "${key}".`;
      config.report('error', offsetOf(root, [...path, key]), 'unknown-setting', message);
    }
    return;
  }
  const name = path.findLast((step) => typeof step === 'string') ?? MANIFEST_NAME;
  const node = findNodeAtLocation(root, path);
  const message = node ? describeFault(name, issue.message, getNodeValue(node)) : `"${name}" is missing.`;
  config.report('error', offsetOf(root, path), 'bad-setting', message);
}
