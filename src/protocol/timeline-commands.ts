import type { CommandInfo } from './command-info.ts';

export const TIMELINE_COMMANDS = {
  showTimeline: { menu: 'View', title: 'Show Timeline' },
  findEvent: { menu: 'View', title: 'Find in the Timeline' },
  filterLanes: { menu: 'View', title: 'Filter the Timeline’s Lanes' },
  zoomTimelineIn: { menu: 'View', title: 'Zoom the Timeline In' },
  zoomTimelineOut: { menu: 'View', title: 'Zoom the Timeline Out' },
  fitTimeline: { menu: 'View', title: 'Fit the Whole Run' },
  toggleSimulated: { menu: 'View', title: 'Show or Hide What Was Simulated' },
  previousEvent: { menu: 'Run', title: 'Seek to the Previous Event' },
  nextEvent: { menu: 'Run', title: 'Seek to the Next Event' },
  previousFrame: { menu: 'Run', title: 'Seek to the Previous Frame' },
  nextFrame: { menu: 'Run', title: 'Seek to the Next Frame' },
  seekStart: { menu: 'Run', title: 'Seek to the Start' },
  followEnd: { menu: 'Run', title: 'Follow the End of the Run' },
} as const satisfies Record<string, CommandInfo>;

export type TimelineCommand = keyof typeof TIMELINE_COMMANDS;
