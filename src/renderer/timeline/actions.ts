import type { TimelineCommand } from '../../protocol/timeline-commands.ts';
import { followEnd, seek } from '../recording/cursor.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { stepEvent, stepFrame } from './gestures.ts';
import { changeOutlook, useView, zoom } from './view.ts';

const ZOOM_STEP = 2;

function inTimeline(action: () => unknown): () => unknown {
  return () => {
    showPanel('timeline');
    return action();
  };
}

export const TIMELINE_ACTIONS: Readonly<Record<TimelineCommand, () => unknown>> = {
  showTimeline: () => focusPanel('timeline'),
  findEvent: () => focusPanel('timeline', 'input[name="query"]'),
  filterLanes: () => focusPanel('timeline', 'input[name="filter"]'),
  zoomTimelineIn: inTimeline(() => zoom(ZOOM_STEP)),
  zoomTimelineOut: inTimeline(() => zoom(1 / ZOOM_STEP)),
  fitTimeline: inTimeline(() => useView.setState({ range: null })),
  toggleSimulated: inTimeline(() => changeOutlook({ showsSimulated: !useView.getState().outlook.showsSimulated })),
  previousEvent: () => stepEvent(-1),
  nextEvent: () => stepEvent(1),
  previousFrame: () => stepFrame(-1),
  nextFrame: () => stepFrame(1),
  seekStart: () => seek(0),
  followEnd,
};
