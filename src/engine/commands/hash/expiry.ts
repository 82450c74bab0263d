import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { EX, EXAT, PX, PXAT, type TimeForm } from '../../syntax/expiry-times.ts';
import { HashValue } from '../../values/hash.ts';
import { expiryArgument, fieldsArgument } from './field-syntax.ts';

// What these commands answer for each field.
const NO_FIELD = -2;
const NO_EXPIRY = -1;
const CONDITION_FAILED = 0;
const CHANGED = 1;
const DELETED = 2;

type Condition = (currentMs: number | undefined, wantedMs: number) => boolean;

const ALWAYS: Condition = () => true;

// A field with no expiry counts as expiring last.
const CONDITIONS: readonly (readonly [string, Condition])[] = [
  ['nx', (currentMs) => currentMs === undefined],
  ['xx', (currentMs) => currentMs !== undefined],
  ['gt', (currentMs, wantedMs) => currentMs !== undefined && wantedMs > currentMs],
  ['lt', (currentMs, wantedMs) => currentMs === undefined || wantedMs < currentMs],
];

/** Gives fields an expiry, or deletes them if that time has come, and records what it did. */
export function applyExpiry(call: Call, hash: HashValue, fields: Bytes[], atMs: number, condition = ALWAYS): number[] {
  const { key } = call;
  const due = atMs <= call.server.expiry.nowMs;
  hash.expectExpiries();
  call.db.reencoded(key);
  const outcomes = fields.map((field) => {
    if (!hash.has(field)) return NO_FIELD;
    if (!condition(hash.expiryOf(field), atMs)) return CONDITION_FAILED;
    if (due) hash.delete(field);
    else hash.setExpiry(field, atMs);
    return due ? DELETED : CHANGED;
  });
  const affected = fields.filter((_, at) => outcomes[at]! >= CHANGED);
  if (affected.length > 0) {
    call.db.changed(key, due ? 'hdel' : 'hexpire', call.command.name === 'hsetex' ? 0 : affected.length);
    const head = due ? ['HDEL', key] : ['HPEXPIREAT', key, String(atMs), 'FIELDS', String(affected.length)];
    call.propagate(head.concat(affected));
  }
  return outcomes;
}

/** Takes the expiry off fields, and records what it did. */
export function applyPersist(call: Call, hash: HashValue, fields: Bytes[]): number[] {
  const outcomes = fields.map((field) => (hash.clearExpiry(field) ? CHANGED : hash.has(field) ? NO_EXPIRY : NO_FIELD));
  if (outcomes.includes(CHANGED)) {
    call.db.changed(call.key, 'hpersist', outcomes.filter((outcome) => outcome === CHANGED).length);
    call.propagate(['HPERSIST', call.key, 'FIELDS', String(fields.length)].concat(fields));
  }
  return outcomes;
}

function expire(call: Call, form: TimeForm): Reply {
  const hash = call.write(call.key, HashValue) ?? new HashValue();
  const atMs = expiryArgument(call, call.arg(2), form);
  const options = call.options(3);
  const condition = CONDITIONS.find(([keyword]) => options.accept(keyword))?.[1];
  const fields = fieldsArgument(call, options, 'Parameter `numFields` should be greater than 0');
  return applyExpiry(call, hash, fields, atMs, condition);
}

function hpersist(call: Call): Reply {
  const hash = call.write(call.key, HashValue) ?? new HashValue();
  return applyPersist(call, hash, fieldsArgument(call, call.options(2)));
}

function readExpiry(call: Call, { unitMs, absolute }: TimeForm): Reply {
  const hash = call.read(call.key, HashValue);
  const originMs = absolute ? 0 : call.server.nowMs;
  return fieldsArgument(call, call.options(2)).map((field) => {
    if (!hash?.has(field)) return NO_FIELD;
    const atMs = hash.expiryOf(field);
    if (atMs === undefined) return NO_EXPIRY;
    // In its last millisecond a field can still be read, but these commands already call it gone.
    return atMs <= call.server.nowMs ? NO_FIELD : Math.ceil((atMs - originMs) / unitMs);
  });
}

export const expiryHandlers: Handlers = {
  hexpire: (call) => expire(call, EX),
  hpexpire: (call) => expire(call, PX),
  hexpireat: (call) => expire(call, EXAT),
  hpexpireat: (call) => expire(call, PXAT),
  httl: (call) => readExpiry(call, EX),
  hpttl: (call) => readExpiry(call, PX),
  hexpiretime: (call) => readExpiry(call, EXAT),
  hpexpiretime: (call) => readExpiry(call, PXAT),
  hpersist,
};
