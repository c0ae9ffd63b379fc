import { masterplan } from './masterplan.ts';

process.exitCode = await masterplan(process.argv.slice(2), process);
