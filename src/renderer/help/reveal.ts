import { escapeRegExp } from 'es-toolkit';
import type { Place } from './manual.ts';

const HIGHLIGHT = 'help-words';

/** Scrolls to the place's heading and marks its words. If the first of those is far below, it scrolls on to that. */
export function revealPlace(scroller: HTMLElement, place: Place | undefined): void {
  const heading = scroller.querySelector(`[data-anchor="${CSS.escape(place?.anchor ?? '')}"]`);
  const scrollTo = (target: Element | Range, margin: number): void => {
    scroller.scrollTop += target.getBoundingClientRect().top - scroller.getBoundingClientRect().top - margin;
  };
  scroller.scrollTop = 0;
  if (heading?.matches(':not(h1)')) scrollTo(heading, 12);
  const ranges = place?.words?.length ? rangesOf(scroller, place.words) : [];
  CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
  const { top, bottom, height } = scroller.getBoundingClientRect();
  const first = ranges.find((range) => range.getBoundingClientRect().top >= top);
  if (first && first.getBoundingClientRect().bottom > bottom - height / 4) scrollTo(first, height / 3);
}

function rangesOf(root: Element, words: readonly string[]): Range[] {
  const pattern = new RegExp(words.map(escapeRegExp).join('|'), 'gi');
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const ranges: Range[] = [];
  for (let node = walker.nextNode(); node !== null; node = walker.nextNode()) {
    for (const { index, 0: found } of node.textContent?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + found.length);
      ranges.push(range);
    }
  }
  return ranges;
}
