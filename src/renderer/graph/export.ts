/** Saves the picture as it is shown, folds and focus included. */
import { parse } from 'pathe';
import { pageOf, printSvg } from '../../engine/analysis/graph/svg.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { notify } from '../shell/notices.ts';
import { useOutlook } from './outlook.ts';
import { currentScene } from './scene.ts';

const PNG_SCALE = 2;
/** A browser refuses a canvas that is much larger. */
const LONGEST_SIDE = 8192;
/** The time that a download has to start. */
const KEPT_MS = 60_000;

export async function exportGraph(format: 'svg' | 'png'): Promise<void> {
  const { drawing } = currentScene();
  if (drawing.cards.size === 0) return notify('info', 'The graph is empty, so there is nothing to export.');
  const title = parse(useAnalysis.getState().seed).name;
  const svg = printSvg(drawing, title);
  const { width, height } = pageOf(drawing);
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height));
  const file =
    format === 'svg' ? new Blob([svg], { type: 'image/svg+xml' }) : await rasterise(svg, width * scale, height * scale);
  const href = URL.createObjectURL(file);
  const download = `${title}-${useOutlook.getState().view}.${format}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

async function rasterise(svg: string, width: number, height: number): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.ceil(width), Math.ceil(height));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
