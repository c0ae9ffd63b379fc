import { masterplan } from './masterplan.ts';

void masterplan(process.argv.slice(2), process).then((exitCode) => (process.exitCode = exitCode));
