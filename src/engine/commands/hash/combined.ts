import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, err, excerpt } from '../../errors.ts';
import { TIME_FORMS } from '../../syntax/expiry-times.ts';
import { rangedArgument } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';
import { HashValue } from '../../values/hash.ts';
import { applyExpiry, applyPersist } from './expiry.ts';
import { expiryArgument, fieldsArgument } from './field-syntax.ts';
import { setPairs } from './writing.ts';

const MAX_FIELD_COUNT = 2 ** 31 - 1;

function hgetdel(call: Call): Reply {
  const hash = call.write(call.key, HashValue) ?? new HashValue();
  const fields = fieldsArgument(call, call.options(2));
  const sizeBefore = hash.size;
  const values = fields.map((field) => {
    const value = hash.get(field) ?? null;
    hash.delete(field);
    return value;
  });
  if (hash.size < sizeBefore) {
    call.db.changed(call.key, 'hdel', sizeBefore - hash.size);
    call.propagate(['HDEL', call.key].concat(fields));
  }
  return values;
}

function hgetex(call: Call): Reply {
  const hash = call.write(call.key, HashValue) ?? new HashValue();
  const keyword = call.options(2).keyword();
  const form = TIME_FORMS.get(keyword);
  const persists = keyword === 'persist';
  const atMs = form === undefined ? undefined : expiryArgument(call, call.arg(3), form);
  if (form !== undefined && call.args.length < 6) throw arityError('hgetex');
  const fields = fieldsArgument(call, call.options(form !== undefined ? 4 : persists ? 3 : 2));
  const values = fields.map((field) => hash.get(field) ?? null);
  if (persists) {
    hash.expectExpiries();
    call.db.reencoded(call.key);
    applyPersist(call, hash, fields);
  }
  if (atMs === undefined) return values;
  // A field named twice is gone the second time, if the first deleted it.
  return applyExpiry(call, hash, fields, atMs).map((outcome, at) => (outcome < 0 ? null : values[at]!));
}

interface SetRequest {
  /** Whether all of the fields must exist, or none. */
  mustExist?: boolean;
  expiry?: number | 'keep';
}

function hsetex(call: Call): Reply {
  const { key, args } = call;
  const options = call.options(2);
  const { mustExist, expiry } = setRequest(call, options);
  const count = rangedArgument(options.value(), 1, MAX_FIELD_COUNT, 'invalid number of fields');
  if (options.remaining !== count * 2) throw arityError('hsetex');
  const fields = Array.from({ length: count }, (_, at) => call.arg(options.at + at * 2));
  const existing = call.write(key, HashValue);
  if (mustExist !== undefined && fields.some((field) => (existing?.has(field) ?? false) !== mustExist)) return 0;
  const hash = existing ?? call.create(key, new HashValue());
  setPairs(call, hash, options.at, expiry !== undefined);
  if (typeof expiry === 'number') {
    call.propagate(['HSET', key].concat(args.slice(options.at)));
    applyExpiry(call, hash, fields, expiry);
  }
  return 1;
}

/** Reads up to and including `FIELDS`. */
function setRequest(call: Call, options: Options): SetRequest {
  const request: SetRequest = {};
  while (options.remaining > 0) {
    const keyword = options.keyword();
    const form = TIME_FORMS.get(keyword);
    if (keyword === 'fields') {
      if (options.remaining < 3) break;
      return request;
    }
    if (keyword === 'fnx' || keyword === 'fxx') {
      if (request.mustExist !== undefined) throw err('Only one of FXX or FNX arguments can be specified');
      request.mustExist = keyword === 'fxx';
    } else if (form === undefined && keyword !== 'keepttl') {
      throw err(`unknown argument: ${excerpt(call.arg(options.at - 1))}`);
    } else if (request.expiry !== undefined) {
      throw err('Only one of EX, PX, EXAT, PXAT or KEEPTTL arguments can be specified');
    } else {
      request.expiry = form === undefined ? 'keep' : expiryArgument(call, options.value(), form);
    }
  }
  throw arityError('hsetex');
}

export const combinedHandlers: Handlers = { hgetdel, hgetex, hsetex };
