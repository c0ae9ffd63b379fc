import type { OutsideWorld } from '../../engine/run/outside/outside-device.ts';
import type { Settings } from '../../engine/settings/settings.ts';

/** The host's end of an outside device. */
export interface HostedDevice {
  /** For the run's options. The sockets open as the run is created. */
  readonly outside: OutsideWorld;
  /** What the run has been waiting for, if that has lasted long enough to be shown. */
  readonly waiting: string | null;
  /** Called when the run may be able to go on, or has something to tell. */
  onNews: () => void;
  close(): Promise<void>;
}

/** Nothing for a device that is part of the engine. */
export async function hostDevice(settings: Settings): Promise<HostedDevice | undefined> {
  if (settings.io_device !== 'tcp_io_device') return undefined;
  return new (await import('./tcp-device.ts')).TcpDevice(settings);
}
