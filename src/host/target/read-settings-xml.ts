/**
 * Reads an OpenAERA settings.xml.
 *
 * Invariant: an attribute that would change what OpenAERA does is either obeyed or reported.
 */
import type { Settings } from '../../engine/settings/settings.ts';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { ConfigFile } from './config-file.ts';
import { resolveWritten } from './file-loader.ts';
import { isSettingName, parseSetting } from '../../engine/settings/setting-rules.ts';
import type { DumpRequest, ModelsRequest, RuntimeOutRequest, Target } from './target.ts';
import type { Attribute } from './xml-attributes.ts';
import { readAttributes } from './xml-attributes.ts';
import { COUNTS, withCountedLists } from './xml-connections.ts';

const FLAGS = [
  'debug',
  'get_objects',
  'keep_invalidated_objects',
  'decompile_objects',
  'decompile_to_file',
  'ignore_named_objects',
  'write_objects',
  'test_objects',
  'get_models',
  'decompile_models',
  'ignore_named_models',
  'write_models',
  'test_models',
] as const;

const TEXTS = [
  'source_file_name',
  'usr_class_path',
  'decompilation_file_path',
  'reduction_core_count',
  'time_core_count',
  'trace_levels',
  'runtime_output_file_path',
] as const;

/** These do nothing in OpenAERA, or only qualify something that is reported as unsupported. */
const WITHOUT_EFFECT = ['usr_operator_path', 'debug_windows', 'objects_path', 'models_path'];

const KNOWN = new Set<string>([...FLAGS, ...TEXTS, ...WITHOUT_EFFECT, ...Object.values(COUNTS)]);

type Flag = (typeof FLAGS)[number];
type Text = (typeof TEXTS)[number];

/** `classes` replaces the file's own, which then need not exist. */
export function readSettingsXml(file: string, classes?: string, text?: string): Target {
  const config = new ConfigFile(file, text);
  const xml = new SettingsXml(config);
  xml.warnOfUnsupported();
  return {
    settings: xml.settings(),
    dump: xml.objectDump(),
    models: xml.modelExport(),
    runtimeOut: xml.runtimeOut(),
    load: [],
    classes: classes ?? xml.input('usr_class_path'),
    seed: xml.input('source_file_name') ?? config.fail(0, 'bad-setting', '<Load> must name a source_file_name.'),
    warnings: config.finish(),
  };
}

class SettingsXml {
  private readonly attributes: ReadonlyMap<string, Attribute>;

  constructor(private readonly config: ConfigFile) {
    this.attributes = withCountedLists(readAttributes(config), config);
  }

  settings(): Settings {
    const settings = { ...DEFAULT_SETTINGS };
    for (const [name, { value, offset }] of this.attributes) {
      if (isSettingName(name)) {
        const parsed = parseSetting(name, name === 'debug' ? String(this.flag(name)) : value);
        if ('fault' in parsed) this.config.report('error', offset, 'bad-setting', parsed.fault);
        else Object.assign(settings, parsed.change);
      } else if (!KNOWN.has(name)) {
        this.warn(name, 'unknown-setting', `There is no setting named "${name}", so it is ignored.`);
      }
    }
    return this.isTcp && this.threads ? { ...settings, clock: 'real' } : settings;
  }

  /** OpenAERA looks in the working directory, so files written for it may count on that. */
  input(name: Text): string | undefined {
    const written = this.text(name);
    return written === '' ? undefined : this.config.findInput(written, this.offsetOf(name), [process.cwd()]);
  }

  objectDump(): DumpRequest | undefined {
    if (!this.flag('get_objects') || !this.flag('decompile_objects')) return undefined;
    const written = this.text('decompilation_file_path') || 'decompiled_objects.txt';
    const file = this.flag('decompile_to_file') ? resolveWritten(this.config.folder, written) : undefined;
    const ignoreNamedObjects = this.flag('ignore_named_objects');
    return { file, ignoreNamedObjects, keepInvalidatedObjects: this.flag('keep_invalidated_objects') };
  }

  modelExport(): ModelsRequest | undefined {
    if (!this.flag('get_models') || !this.flag('decompile_models')) return undefined;
    return { learnedOnly: this.flag('ignore_named_models') };
  }

  runtimeOut(): RuntimeOutRequest | undefined {
    const mask = this.text('trace_levels') || '0';
    if (!/^(0x)?[\da-f]+$/i.test(mask)) {
      this.warn(
        'trace_levels',
        'bad-setting',
        `trace_levels is "${mask}", so no trace is written. Give a hexadecimal mask, such as FFFF.`,
      );
      return undefined;
    }
    const levels = Number.parseInt(mask.replace(/^0x/i, '').slice(-4), 16);
    const written = this.text('runtime_output_file_path');
    if (levels === 0) return undefined;
    return { file: written === '' ? undefined : resolveWritten(this.config.folder, written), levels };
  }

  warnOfUnsupported(): void {
    for (const name of FLAGS) {
      const value = this.attributes.get(name)?.value ?? 'no';
      if (value === 'yes' || value === 'no') continue;
      this.warn(name, 'bad-setting', `${name} is "${value}", which counts as "no". Only "yes" turns it on.`);
    }
    const { threads } = this;
    if (threads && !this.isTcp) {
      this.warn(threads, 'unsupported', 'There is one thread. For the wall clock, choose the real clock.');
    }
    for (const what of ['objects', 'models'] as const) {
      if (!this.flag(`get_${what}`) || !this.flag(`write_${what}`)) continue;
      this.warn(`write_${what}`, 'unsupported', `Binary images are not supported, so none is written of the ${what}.`);
    }
  }

  /** The count that asks for OpenAERA's wall clock, if one does. */
  private get threads(): Text | undefined {
    return (['reduction_core_count', 'time_core_count'] as const).find((name) => !/^(0x)?0*$/i.test(this.text(name)));
  }

  /** A simulator that is written for the wall clock needs it, whereas a world in the engine repeats better without. */
  private get isTcp(): boolean {
    return this.attributes.get('io_device')?.value.trim() === 'tcp_io_device';
  }

  private flag(name: Flag): boolean {
    return this.attributes.get(name)?.value === 'yes';
  }

  private text(name: Text): string {
    return this.attributes.get(name)?.value.trim() ?? '';
  }

  private offsetOf(name: string): number {
    return this.attributes.get(name)?.offset ?? 0;
  }

  private warn(name: string, code: string, message: string): void {
    this.config.report('warning', this.offsetOf(name), code, message);
  }
}
