/** Fails unless the packaged app that is named has its fuses as electron-builder.json sets them. */
import assert from 'node:assert/strict';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { upperFirst } from 'es-toolkit';
import config from '../electron-builder.json' with { type: 'json' };

const { resetAdHocDarwinSignature: _notAFuse, ...fuses } = config.electronFuses;
const wire = await getCurrentFuseWire(process.argv[2] ?? '');

for (const [name, isOn] of Object.entries(fuses)) {
  const state = Reflect.get(wire, Reflect.get(FuseV1Options, upperFirst(name)));
  assert.equal(String.fromCharCode(state), isOn ? '1' : '0', `The fuse ${name} is not ${isOn ? 'on' : 'off'}.`);
}
