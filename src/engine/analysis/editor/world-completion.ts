/** What could be written at a place in a world file. It goes by the line, since a half-typed one has no shape yet. */
import { splitPath } from '../../language/check/paths.ts';
import { worksInWorlds } from '../../language/world/code.ts';
import { CLAUSES, OPERATORS, SECTIONS, STATEMENTS, type Entry } from '../../language/world/vocabulary.ts';
import { ANY, PRIMITIVES } from '../../language/types.ts';
import type { Analysis } from './analysis.ts';
import { heads, plain, Rank, values, type Candidate, type Place } from './candidates.ts';
import { calleeNamed } from './macro-syntax.ts';
import { itemAt, lineStart, type Written } from './syntax.ts';
import { operatorEntry } from './world-words.ts';

type Where = Omit<Place, 'slot' | 'item'> & Pick<Written, 'tree'>;

export function offerInWorld(where: Where, typed: string): { typed: string; candidates: Candidate[] } {
  const { analysis, tree, offset } = where;
  const [, ...steps] = splitPath(typed);
  if (steps.length > 0) return { typed: steps.at(-1)!, candidates: attributes(analysis).concat(members(analysis)) };
  const lead = tree.text.slice(lineStart(tree.text, offset), offset - typed.length).replace('\uFEFF', '');
  const node = itemAt(tree, offset);
  if (lead === '' || node === undefined) return { typed, candidates: keywords(SECTIONS, Rank.Expected) };
  const place: Place = { ...where, item: { tree, node }, slot: { type: ANY, region: 'data' } };
  return { typed, candidates: candidatesAfter(lead, place) };
}

function candidatesAfter(lead: string, place: Place): Candidate[] {
  const { analysis, item } = place;
  const section = item.tree.word(item.node + 1).text;
  const isSensing = (section === 'sense' || /^\s*sense\s/.test(lead)) && !/^\s*(if|for|let)\s/.test(lead);
  if (lead.endsWith('(')) return operators(place);
  if (/\(all\s+$/.test(lead)) return attributes(analysis);
  if (/^\s*(on|suggest)\s+$/.test(lead)) {
    const found = values({ ...place, slot: { type: PRIMITIVES.fid, region: 'data' } });
    return found.filter(({ label }) => analysis.names.declarations.functions.has(label) && !label.startsWith('_'));
  }
  if (/^every\s+$/.test(lead)) return keywords({ frame: CLAUSES.frame }, Rank.Expected);
  if (/^\s*for\s+\S+\s+$/.test(lead)) return keywords({ in: CLAUSES.in }, Rank.Expected);
  const own = [...(analysis.names.world?.ownThings.keys() ?? [])].map((name) => plain(name, 'object', Rank.Local));
  const unlabelled = attributes(analysis).filter(({ label }) => !analysis.labels.has(label));
  const names = [...own, ...values(place), ...(isSensing ? unlabelled : [])];
  if (lead.trim() !== '') {
    const { as, noise, delay, held } = CLAUSES;
    return isSensing ? [...keywords({ as, noise, delay, held }, Rank.Local), ...names] : names;
  }
  const isListing = section === 'state' || section === 'sense';
  return isListing ? [...names, ...keywords(STATEMENTS, Rank.Library)] : keywords(STATEMENTS, Rank.Expected);
}

function keywords(table: Readonly<Record<string, Entry>>, rank: Rank): Candidate[] {
  return Object.entries(table).map(([name, [usage, meaning]]) => plain(name, 'keyword', rank, usage, meaning));
}

function attributes({ names }: Analysis): Candidate[] {
  return [...(names.world?.attributes.keys() ?? [])].map((name) => plain(name, 'member', Rank.Expected, 'attribute'));
}

function members({ names }: Analysis): Candidate[] {
  const axes = names.declarations.heads.get('vec3')?.cls.memberNames ?? [];
  return axes.filter((name) => !names.world?.attributes.has(name)).map((name) => plain(name, 'member', Rank.Library));
}

function operators(place: Place): Candidate[] {
  const { analysis } = place;
  const isUsable = ({ label }: Candidate): boolean => {
    const callee = calleeNamed(analysis, label);
    if (callee === undefined || !('cls' in callee)) return callee?.tree === place.item.tree;
    return callee.cls.kind === 'operator' ? worksInWorlds(callee.cls.name) : callee.cls.kind === 'structure';
  };
  const names = Object.keys(OPERATORS) as (keyof typeof OPERATORS)[];
  const own = names.map((name) => plain(name, 'operator', Rank.Own, ...operatorEntry(name)));
  return [...heads({ ...place, slot: { type: ANY, region: 'guard' } }).filter(isUsable), ...own];
}
