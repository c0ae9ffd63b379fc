/** The build copies this under the name of each of its programs. It starts the chunk that is named like it. */
import path from 'node:path';
import { chunkLoader } from './chunks.ts';
import { tuneV8 } from './tuning.ts';

tuneV8();
chunkLoader(__dirname, require)(`./${path.parse(__filename).name}.main.js`);
