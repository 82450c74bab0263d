import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { wrongType } from '../../errors.ts';
import { MAX_REPLY_ITEMS, replyTooLarge } from '../../limits.ts';
import { sortingWork } from '../../time/costs.ts';
import { ListValue } from '../../values/list.ts';
import { SetValue } from '../../values/set.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { ordered } from './ordering.ts';
import { type SortRequest, sortRequest } from './request.ts';

type Source = ListValue | SetValue | SortedSetValue;

function sort(call: Call): Reply {
  const request = sortRequest(call);
  const { gets, target } = request;
  const elements = chosenElements(call, readSource(call), request);
  if (gets.length > 1 && elements.length * gets.length > MAX_REPLY_ITEMS) throw replyTooLarge();
  const items = gets.length === 0 ? elements : elements.flatMap((element) => gets.map((get) => get(element)));
  if (target === undefined) return items;
  const texts = items.map((item) => item ?? '');
  return call.store(target, ListValue.of(texts, call.server.settings), 'sortstore', texts.length);
}

function readSource(call: Call): Source {
  const source = call.db.lookup(call.key, 'read') ?? new ListValue();
  if (source instanceof ListValue || source instanceof SetValue) return source;
  if (!(source instanceof SortedSetValue)) throw wrongType();
  // Redis can only sort a skiplist, and leaves the key as one.
  if (!call.server.peeking) {
    source.expand();
    call.db.reencoded(call.key);
  }
  return source;
}

/** The elements within the `LIMIT`, in their final order. */
function chosenElements(call: Call, source: Source, request: SortRequest): Bytes[] {
  const { size } = source;
  const from = Math.min(request.offset, size);
  const to = request.count < 0 ? size : Math.min(from + request.count, size);
  // A set has no order of its own, so what is stored or seen by a script is sorted anyway, to be the same on a replica.
  const mustRepeat = source instanceof SetValue && (request.target !== undefined || call.client.socket === undefined);
  if (request.unsorted && !mustRepeat) {
    call.work += to - from;
    const reversed = request.descending && !(source instanceof SetValue);
    return reversed ? slice(source, size - to, size - from).reverse() : slice(source, from, to);
  }
  call.work += sortingWork(size);
  const order = request.unsorted ? { ...request, by: undefined, alphabetical: true } : request;
  return ordered(slice(source, 0, size), order).slice(from, to);
}

function slice(source: Source, from: number, to: number): Bytes[] {
  if (source instanceof SetValue) return source.members().slice(from, to);
  return source instanceof ListValue ? source.slice(from, to) : source.slice(from, to).members;
}

export const handlers: Handlers = { sort, sort_ro: sort };
