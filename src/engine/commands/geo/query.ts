import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';
import type { SortedSetValue } from '../../values/sorted-set.ts';
import type { Shape } from './area.ts';
import { type Position, positionOf } from './grid.ts';
import { boxArguments, circleArguments, positionArguments } from './notation.ts';

/** `GEORADIUS` and `GEORADIUSBYMEMBER` take their center and radius first; `GEOSEARCH` takes them as options. */
export type Form = 'coordinates' | 'member' | 'search';

export interface Query {
  origin?: 'coordinates' | 'member';
  /** A member of a missing key leaves these unknown, and then there is nothing to search. */
  center?: Position;
  shape?: Shape;
  order?: 'asc' | 'desc';
  count?: number;
  any?: boolean;
  readonly details: Set<'withdist' | 'withhash' | 'withcoord'>;
  destination?: Bytes;
  storesDistances?: boolean;
}

export function sourceIndex(call: Call): number {
  return call.command.name === 'geosearchstore' ? 2 : 1;
}

export function queryArguments(call: Call, form: Form, set: SortedSetValue | undefined): Query {
  const query: Query = { details: new Set(), destination: sourceIndex(call) === 2 ? call.key : undefined };
  const options = call.options(sourceIndex(call) + 1);
  if (form !== 'search') {
    query.center = form === 'member' ? memberPosition(set, options.value()) : positionArguments(options);
    if (query.center === undefined) options.at += 2;
    else query.shape = circleArguments(options);
  }
  while (options.remaining > 0) {
    const keyword = options.keyword();
    const known =
      takeResultOption(query, keyword, options) ||
      (form === 'search' && takeAreaOption(query, keyword, options, set)) ||
      (call.command.flags.has('write') && takeStoreOption(query, keyword, options, form));
    if (!known) throw syntaxError();
  }
  checkQuery(call, query, form);
  return query;
}

function memberPosition(set: SortedSetValue | undefined, member: Bytes): Position | undefined {
  if (set === undefined) return undefined;
  const score = set.scoreOf(member);
  if (score === undefined) throw err('could not decode requested zset member');
  return positionOf(score);
}

function takeResultOption(query: Query, keyword: string, options: Options): boolean {
  if (keyword === 'withdist' || keyword === 'withhash' || keyword === 'withcoord') query.details.add(keyword);
  else if (keyword === 'asc' || keyword === 'desc') query.order = keyword;
  else if (keyword === 'any') query.any = true;
  else if (keyword === 'count') {
    query.count = integerArgument(options.value());
    if (query.count <= 0) throw err('COUNT must be > 0');
  } else return false;
  return true;
}

/** An option may be repeated, but not joined by its alternative. */
function takeAreaOption(query: Query, keyword: string, options: Options, set: SortedSetValue | undefined): boolean {
  const { origin, shape } = query;
  if (keyword === 'frommember' && origin !== 'coordinates') {
    query.origin = 'member';
    query.center = memberPosition(set, options.value());
  } else if (keyword === 'fromlonlat' && origin !== 'member' && options.remaining >= 2) {
    query.origin = 'coordinates';
    query.center = positionArguments(options);
  } else if (keyword === 'byradius' && (shape === undefined || 'radius' in shape) && options.remaining >= 2) {
    query.shape = circleArguments(options);
  } else if (keyword === 'bybox' && (shape === undefined || 'width' in shape) && options.remaining >= 3) {
    query.shape = boxArguments(options);
  } else return false;
  return true;
}

function takeStoreOption(query: Query, keyword: string, options: Options, form: Form): boolean {
  if (keyword !== 'storedist' && (keyword !== 'store' || form === 'search')) return false;
  query.storesDistances = keyword === 'storedist';
  if (form !== 'search') query.destination = options.value();
  return true;
}

function checkQuery(call: Call, query: Query, form: Form): void {
  if (query.destination !== undefined && query.details.size > 0) {
    const subject = form === 'search' ? 'GEOSEARCHSTORE' : 'STORE option in GEORADIUS';
    throw err(`${subject} is not compatible with WITHDIST, WITHHASH and WITHCOORD options`);
  }
  if (form === 'search' && (query.origin === undefined || query.shape === undefined)) {
    const choice = query.origin === undefined ? 'FROMMEMBER or FROMLONLAT' : 'BYRADIUS and BYBOX';
    throw err(`exactly one of ${choice} can be specified for ${call.arg(0)}`);
  }
  if (query.any && query.count === undefined) throw err('the ANY argument requires COUNT argument');
}
