import type { Bytes } from '../../../resp/bytes.ts';
import { slotOf, slotOfPattern } from '../../../resp/slots.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { compilePattern, type Pattern } from './pattern.ts';

export interface SortRequest {
  descending: boolean;
  alphabetical: boolean;
  /** A `BY` pattern with no `*` leaves the elements as they are stored. */
  unsorted: boolean;
  by?: Pattern;
  readonly gets: Pattern[];
  offset: number;
  /** Negative for all. */
  count: number;
  target?: Bytes;
}

export function sortRequest(call: Call): SortRequest {
  const request: SortRequest = {
    descending: false,
    alphabetical: false,
    unsorted: false,
    gets: [],
    offset: 0,
    count: -1,
  };
  const options = call.options(2);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (keyword === 'asc' || keyword === 'desc') {
      request.descending = keyword === 'desc';
    } else if (keyword === 'alpha') {
      request.alphabetical = true;
    } else if (keyword === 'limit' && options.remaining >= 2) {
      request.offset = Math.max(integerArgument(options.value()), 0);
      request.count = integerArgument(options.value());
    } else if (keyword === 'store' && call.command.name === 'sort') {
      request.target = options.value();
    } else if (keyword === 'by') {
      const text = options.value();
      request.by = compilePattern(call, text);
      if (request.by === undefined) request.unsorted = true;
      else checkAccess(call, 'BY', text);
    } else if (keyword === 'get') {
      request.gets.push(getPattern(call, options.value()));
    } else {
      throw syntaxError();
    }
  }
  return request;
}

function getPattern(call: Call, text: Bytes): Pattern {
  checkAccess(call, 'GET', text);
  return text === '#' ? (element) => element : (compilePattern(call, text) ?? (() => null));
}

/** A pattern can reach any key, so it takes a user who may read them all. In a cluster it must keep to the key's slot. */
function checkAccess({ server, client, command, args, key }: Call, option: string, pattern: Bytes): void {
  if (server.mode?.name === 'cluster' && pattern !== '#' && slotOfPattern(pattern) !== slotOf(key)) {
    throw err(
      `${option} option of SORT denied in Cluster mode when keys formed by the pattern may be in different slots.`,
    );
  }
  if (server.access?.mayReadEveryKey(client, command, args) === false) {
    throw err(`${option} option of SORT denied due to insufficient ACL permissions.`);
  }
}
