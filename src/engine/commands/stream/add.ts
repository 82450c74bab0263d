import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { arityError, err, syntaxError } from '../../errors.ts';
import { type Int64, int64Argument } from '../../syntax/integers.ts';
import { StreamValue } from '../../values/stream.ts';
import { compareIds, formatId, idAfter, isMinId, MIN_ID, type StreamId, type Uint64 } from '../../values/stream-id.ts';
import { idArgument } from './ids.ts';
import { applyTrim, exactTrimArguments, TrimOptions } from './trim.ts';

/** A whole ID, or only its time as in `5-*`, or nothing as in `*`. */
type WantedId = StreamId | Uint64 | undefined;

export function xadd(call: Call): Reply {
  const { key, args, server } = call;
  const options = call.options(2);
  const trimOptions = new TrimOptions();
  let mayCreate = true;
  while (options.remaining > 0 && args[options.at] !== '*') {
    if (options.accept('nomkstream')) mayCreate = false;
    else if (!trimOptions.accept(options)) break;
  }
  const wanted = options.remaining > 0 ? wantedId(options.value()) : undefined;
  const trim = trimOptions.finish(server.settings);
  if (options.remaining === 0 || options.remaining % 2 === 1) throw arityError('xadd');
  if (typeof wanted === 'object' && isMinId(wanted)) throw err('The ID specified in XADD must be greater than 0-0');

  const existing = call.write(key, StreamValue);
  if (existing === undefined && !mayCreate) return null;
  const id = nextId(existing?.lastId ?? MIN_ID, wanted, server.nowMs);
  const stream = existing ?? call.create(key, new StreamValue());
  const pairs = args.slice(options.at);
  stream.append(id, pairs, server.settings);
  call.db.changed(key, 'xadd');
  if (trim !== undefined) applyTrim(call, stream, trim);
  const idText = formatId(id);
  if (trim?.approximate) call.propagate(['XADD', key, ...exactTrimArguments(stream), idText].concat(pairs));
  else call.propagate(args.with(options.at - 1, idText));
  return idText;
}

function wantedId(text: Bytes): WantedId {
  if (text === '*') return undefined;
  return text.endsWith('-*') ? idArgument(`${text.slice(0, -1)}0`).ms : idArgument(text);
}

function nextId(lastId: StreamId, wanted: WantedId, nowMs: number): StreamId {
  const least = idAfter(lastId);
  if (least === undefined) throw err('The stream has exhausted the last possible ID, unable to add more items');
  if (wanted === undefined) return nowMs > lastId.ms ? { ms: nowMs, seq: 0 } : least;
  const id = typeof wanted === 'object' ? wanted : wanted === least.ms ? least : { ms: wanted, seq: 0 };
  if (compareIds(id, least) < 0) {
    throw err('The ID specified in XADD is equal or smaller than the target stream top item');
  }
  return id;
}

export function xdel(call: Call): Reply {
  const stream = call.write(call.key, StreamValue);
  if (stream === undefined) return 0;
  const ids = call.args.slice(2).map((text) => idArgument(text));
  call.work += ids.length;
  const deleted = ids.filter((id) => stream.delete(id)).length;
  if (deleted > 0) call.db.changed(call.key, 'xdel', deleted);
  return deleted;
}

export function xsetid(call: Call): Reply {
  const id = idArgument(call.arg(2));
  const { entriesAdded, maxDeletedId } = counterOptions(call, id);
  const stream = call.write(call.key, StreamValue);
  if (stream === undefined) throw err('no such key');
  if (compareIds(id, stream.maxDeletedId) < 0) {
    throw err('The ID specified in XSETID is smaller than current max_deleted_entry_id');
  }
  if (compareIds(id, stream.lastEntry ?? MIN_ID) < 0) {
    throw err('The ID specified in XSETID is smaller than the target stream top item');
  }
  if (entriesAdded !== undefined && entriesAdded < stream.size) {
    throw err('The entries_added specified in XSETID is smaller than the target stream length');
  }
  stream.lastId = id;
  stream.entriesAdded = entriesAdded ?? stream.entriesAdded;
  if (!isMinId(maxDeletedId)) stream.maxDeletedId = maxDeletedId;
  call.db.changedQuietly(call.key, 'xsetid');
  return OK;
}

function counterOptions(call: Call, lastId: StreamId): { entriesAdded: Int64 | undefined; maxDeletedId: StreamId } {
  let entriesAdded: Int64 | undefined;
  let maxDeletedId = MIN_ID;
  for (const options = call.options(3); options.remaining > 0; ) {
    if (options.accept('entriesadded')) {
      entriesAdded = int64Argument(options.value());
      if (entriesAdded < 0) throw err('entries_added must be positive');
    } else if (options.accept('maxdeletedid')) {
      maxDeletedId = idArgument(options.value());
      if (compareIds(lastId, maxDeletedId) < 0) {
        throw err('The ID specified in XSETID is smaller than the provided max_deleted_entry_id');
      }
    } else {
      throw syntaxError();
    }
  }
  return { entriesAdded, maxDeletedId };
}
