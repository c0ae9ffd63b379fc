/** Passes the page a port to the host, and nothing else. */
import { ipcRenderer } from 'electron';
import { PORT_GRANTED, PORT_REQUESTED } from '../protocol/contract.ts';

window.addEventListener('message', (event) => {
  if (event.source === window && event.data === PORT_REQUESTED) ipcRenderer.send(PORT_REQUESTED);
});

ipcRenderer.on(PORT_GRANTED, (event) => window.postMessage(PORT_GRANTED, '*', event.ports));
