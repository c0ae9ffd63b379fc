import { entriesOf } from '../../engine/settings/connections.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import type { ConfigFile } from './config-file.ts';
import type { Attribute } from './xml-attributes.ts';

export const COUNTS = {
  server_configurations: 'number_of_servers',
  client_configurations: 'number_of_clients',
} as const;
type List = keyof typeof COUNTS;

/**
 * The attributes, with each list of `<TCPConfiguration>` cut to its count. OpenAERA's own file keeps an entry in a list
 * whose count is 0, which must open no port.
 */
export function withCountedLists(
  attributes: ReadonlyMap<string, Attribute>,
  config: ConfigFile,
): ReadonlyMap<string, Attribute> {
  const device = attributes.get('io_device');
  const isUsed = device?.value.trim() === ('tcp_io_device' satisfies Settings['io_device']);
  const counted = (list: List): [List, Attribute] => {
    const { value = '', offset = 0 } = attributes.get(list) ?? {};
    const [entries, count] = [entriesOf(value), attributes.get(COUNTS[list])];
    const wanted = count === undefined ? entries.length : /^\s*\d+\s*$/.test(count.value) ? Number(count.value) : NaN;
    if (isUsed && count && !(wanted <= entries.length)) {
      const rule = `must be a whole number from 0 to ${entries.length}, the number of entries in ${list}`;
      config.report('error', count.offset, 'bad-setting', `${COUNTS[list]} ${rule}, not "${count.value}".`);
    }
    return [list, { value: entries.slice(0, wanted).join(','), offset }];
  };
  const lists = [counted('server_configurations'), counted('client_configurations')];
  if (isUsed && lists.every(([, { value }]) => value === '')) {
    config.report(
      'error',
      device.offset,
      'bad-setting',
      'tcp_io_device needs a server or a client in <TCPConfiguration>.',
    );
  }
  return new Map([...attributes, ...lists]);
}
