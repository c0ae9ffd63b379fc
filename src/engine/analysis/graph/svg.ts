/** A drawing as an SVG file that needs no script, style sheet or font. Whatever the author wrote stays text. */
import { escape } from 'es-toolkit';
import { printable } from '../../language/wording.ts';
import { grown, linesOf, NAME_BREAK, type Box, type Card, type Drawing, type Frame } from './drawing.ts';
import { KIND_NAMES, worstFinding, type GraphEdge } from './graph.ts';
import { badgesOf, COLOURS, EDGE_STYLES, KIND_COLOURS } from './palette.ts';
import { isPlain, routeOf } from './routes.ts';

export const ARROWHEAD = 'M0,0L8,4L0,8z';

const MARGIN = 20;
const PADDING = 9;
const LINE_HEIGHT = 15.5;
const NAME_HEIGHT = 13;
/** The mean width of a character, as a share of the font's size. No font is at hand to measure. */
const CHARACTER = 0.54;
const BOLD_CHARACTER = 0.6;

export function pageOf({ bounds }: Drawing): Box {
  return grown(bounds, MARGIN);
}

export function printSvg(drawing: Drawing, title: string): string {
  const page = pageOf(drawing);
  const { x, y, width, height } = page;
  const markers = Object.entries(EDGE_STYLES).map(
    ([kind, { colour }]) =>
      `<marker id="${kind}" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto"><path d="${ARROWHEAD}" fill="${COLOURS[colour]}"/></marker>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}" font-family="Inter, 'Helvetica Neue', Arial, sans-serif" font-size="12">`,
    `<title>${asText(title)}</title>`,
    `<defs>${markers.join('')}</defs>`,
    rect(page, 'fill="#ffffff"'),
    ...drawing.frames.map((frame) => rect(frame, `rx="14" fill="${COLOURS.chrome}" stroke="${COLOURS.border}"`)),
    ...drawing.edges.filter((edge) => isPlain(drawing, edge)).map((edge) => printEdge(drawing, edge)),
    ...drawing.frames.map(printGroupName),
    ...[...drawing.cards.values()].map(printCard),
    '</svg>\n',
  ].join('\n');
}

function printGroupName({ x, y, group }: Frame): string {
  const halo = 'stroke="#ffffff" stroke-width="4" paint-order="stroke"';
  return `<text x="${x + 14}" y="${y + 4}" font-weight="600" fill="${COLOURS.muted}" ${halo}>${asText(group)}</text>`;
}

function printEdge(drawing: Drawing, edge: GraphEdge): string {
  const { colour, dashes = 'none' } = EDGE_STYLES[edge.kind];
  return `<path d="${routeOf(drawing, edge)}" fill="none" stroke="${COLOURS[colour]}" stroke-width="1.5" stroke-dasharray="${dashes}" marker-end="url(#${edge.kind})"/>`;
}

function printCard(card: Card): string {
  const { node, x, y, width, height } = card;
  const colour = COLOURS[KIND_COLOURS[node.kind]];
  const room = width - 2 * PADDING;
  const lineCount = linesOf(card);
  const radius = lineCount > 0 ? 9 : height / 2;
  const nameSize = Math.max(10, Math.min(13, Math.floor(room / BOLD_CHARACTER / node.name.length)));
  // A long name takes a line from the reading.
  const nameLines = wrap(node.name, room / BOLD_CHARACTER / nameSize, lineCount > 0 ? 2 : 1);
  const nameAt = (index: number): string =>
    lineCount > 0
      ? `x="${x + PADDING}" y="${y + 19 + index * NAME_HEIGHT}"`
      : `x="${x + width / 2}" y="${y + 21}" text-anchor="middle"`;
  const taken = nameLines.length - 1;
  const lines = wrap(node.reading, room / CHARACTER / 11.5, lineCount - taken).map(
    (line, index) => `<tspan x="${x + PADDING}" y="${y + 35 + (index + taken) * LINE_HEIGHT}">${asText(line)} </tspan>`,
  );
  const notes = [
    `${KIND_NAMES[node.kind]} ${node.name}`,
    node.reading,
    ...(node.findings ?? []).map((each) => each.message),
  ];
  return [
    `<g><title>${notes.map(asText).join('\n')}</title>`,
    rect(card, `rx="${radius}" fill="#ffffff"`),
    rect(card, `rx="${radius}" fill="${colour}" fill-opacity="0.07" stroke="${colour}" stroke-width="1.3"`),
    ...nameLines.map(
      (line, index) =>
        `<text ${nameAt(index)} font-size="${nameSize}" font-weight="600" fill="${colour}">${asText(line)}</text>`,
    ),
    `<text font-size="11.5" fill="${COLOURS.text}">${lines.join('')}</text>`,
    printBadges(card),
    '</g>',
  ].join('');
}

function printBadges({ node, x, y, width }: Card): string {
  const severity = worstFinding(node);
  const text = [...badgesOf(node), ...(severity ? [severity] : [])].join(' · ');
  if (text === '') return '';
  const length = Math.round(text.length * BOLD_CHARACTER * 10 + 12);
  const box = { x: x + width - length - 4, y: y - 8, width: length, height: 15 };
  const label = `<text x="${box.x + length / 2}" y="${y + 3}" text-anchor="middle" font-size="10" font-weight="600" fill="#ffffff">${asText(text)}</text>`;
  return rect(box, `rx="7" fill="${COLOURS[severity ?? KIND_COLOURS[node.kind]]}"`) + label;
}

function rect({ x, y, width, height }: Box, attributes: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${attributes}/>`;
}

/** At spaces and within long names where it can. What does not fit ends in "…". */
export function wrap(text: string, columns: number, mostLines: number): string[] {
  const most = Math.floor(columns);
  const lines = text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$|${NAME_BREAK.source})|\\S{1,${most}}`, 'gsu')) ?? [];
  const isCut = (index: number): boolean => index === mostLines - 1 && lines.length > mostLines;
  return lines
    .slice(0, mostLines)
    .map((line, index) => (isCut(index) ? line.replace(line.length < most ? /$/ : /.$/su, '…') : line));
}

/** XML has no way to write a control character. */
function asText(text: string): string {
  return escape(printable(text));
}
