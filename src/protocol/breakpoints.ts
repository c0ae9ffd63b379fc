import * as z from 'zod/mini';
import { BREAK_EVENTS } from '../engine/run/control/breakpoint.ts';

/** As the window stores them, and as it sends them. */
export const BREAKPOINTS = z.object({
  places: z.array(z.object({ file: z.string(), line: z.int(), heading: z.string() })),
  events: z.array(z.enum(BREAK_EVENTS)),
});
