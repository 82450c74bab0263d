import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { coveringCells, metersIfInside, type Shape } from './area.ts';
import { type Position, positionOf, scoresIn } from './grid.ts';
import { distanceReply, positionReply } from './notation.ts';
import { lowest } from './partial-sort.ts';
import { type Form, type Query, queryArguments, sourceIndex } from './query.ts';

// A crowded cell is read in pieces, so that `ANY` can stop early.
const BATCH_SIZE = 256;

interface Match {
  readonly member: Bytes;
  readonly score: number;
  readonly meters: number;
  /** In the shape's unit. */
  readonly distance: number;
}

function findMatches(call: Call, set: SortedSetValue, center: Position, shape: Shape, limit: number): Match[] {
  const matches: Match[] = [];
  for (const cell of coveringCells(center, shape)) {
    const [from, to] = scoresIn(cell).map((edge) => set.countWhile((score) => score < edge)) as [number, number];
    for (let start = from; start < to; start += BATCH_SIZE) {
      const { members, scores } = set.slice(start, Math.min(start + BATCH_SIZE, to));
      for (const [at, score] of scores.entries()) {
        call.work++;
        const meters = metersIfInside(center, shape, positionOf(score));
        if (meters === undefined) continue;
        matches.push({ member: members[at]!, score, meters, distance: meters / shape.metersPerUnit });
        if (matches.length === limit) return matches;
      }
    }
  }
  return matches;
}

function runQuery(call: Call, set: SortedSetValue | undefined, query: Query): Match[] {
  const { center, shape, order, count, any } = query;
  if (set === undefined || center === undefined || shape === undefined) return [];
  const matches = findMatches(call, set, center, shape, any ? count! : Number.POSITIVE_INFINITY);
  if (order === undefined && (count === undefined || any)) return matches;
  const sign = order === 'desc' ? -1 : 1;
  if (count !== undefined && count < matches.length) return lowest(matches, count, ({ meters }) => sign * meters);
  return matches.sort((a, b) => sign * (a.meters - b.meters));
}

function matchReply({ member, score, distance }: Match, { details }: Query): Reply {
  if (details.size === 0) return member;
  const reply: Reply[] = [member];
  if (details.has('withdist')) reply.push(distanceReply(distance));
  if (details.has('withhash')) reply.push(Math.trunc(score));
  if (details.has('withcoord')) reply.push(positionReply(positionOf(score)));
  return reply;
}

function search(call: Call, form: Form): Reply {
  const set = call.read(call.arg(sourceIndex(call)), SortedSetValue);
  const query = queryArguments(call, form, set);
  const matches = runQuery(call, set, query);
  if (query.destination === undefined) return matches.map((match) => matchReply(match, query));
  const members = matches.map(({ member }) => member);
  const scores = matches.map(({ score, distance }) => (query.storesDistances ? distance : score));
  const result = SortedSetValue.from({ members, scores }, call.server.settings);
  return call.store(query.destination, result, form === 'search' ? 'geosearchstore' : 'georadiusstore', result.size);
}

export const searchHandlers: Handlers = {
  georadius: (call) => search(call, 'coordinates'),
  georadius_ro: (call) => search(call, 'coordinates'),
  georadiusbymember: (call) => search(call, 'member'),
  georadiusbymember_ro: (call) => search(call, 'member'),
  geosearch: (call) => search(call, 'search'),
  geosearchstore: (call) => search(call, 'search'),
};
