import type { Bytes } from '../../../resp/bytes.ts';
import { encodeCommand } from '../../../resp/encode.ts';
import { isError, OK, type Reply, status } from '../../../resp/reply.ts';
import { type Call, type Handlers, NO_REPLY } from '../../call.ts';
import { CommandError, err, notSimulated, syntaxError } from '../../errors.ts';
import { refusalFrom } from '../../execute.ts';
import { int64Argument, integerArgument } from '../../syntax/integers.ts';
import { payloadOf } from '../dump/index.ts';
import { exchange, type Outcome } from './exchange.ts';

const DEFAULT_TIMEOUT_MS = 1000;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const OWN_MACHINE = /^(127\.0\.0\.1|localhost)$/i;

interface Migration {
  keys: readonly Bytes[];
  copies: boolean;
  replaces: boolean;
  login: Bytes[] | undefined;
}

/** A key is deleted here only once the target has said that it has it, and nothing else runs in between. */
function migrate(call: Call): Reply {
  const { db, server } = call;
  const { keys: named, copies, replaces, login } = parse(call);
  const timeoutMs = integerArgument(call.arg(5));
  const targetDb = int64Argument(call.arg(4));
  const keys = named.filter((key) => db.lookup(key, 'read') !== undefined);
  if (keys.length === 0) return status('NOKEY');
  if (call.client.socket === undefined) throw notSimulated('MIGRATE inside a script');
  if (!OWN_MACHINE.test(call.arg(1))) throw ioError('connecting');
  const preamble = [...(login === undefined ? [] : [['AUTH', ...login]]), ['SELECT', `${targetDb}`]];
  const requests = [...preamble, ...keys.map((key) => restoreCommand(call, key, replaces))].map(encodeCommand);
  const port = Number.parseInt(call.arg(2), 10) || 0;
  call.statedEffects = true;
  // Not `call.block`: it waits inside a transaction too.
  call.wait = { keys: [], timeoutMs: 0, timeoutReply: null };
  exchange(
    call,
    port,
    requests,
    timeoutMs > 0 ? Math.min(timeoutMs, MAX_TIMEOUT_MS) : DEFAULT_TIMEOUT_MS,
    (outcome) => {
      const answers = outcome.replies.slice(preamble.length);
      // After a refused AUTH or SELECT the keys may have gone to the wrong place.
      const inPlace = !outcome.replies.slice(0, preamble.length).some(isError);
      const arrived = keys.filter((_, at) => at < answers.length && !isError(answers[at]!));
      if (inPlace && !copies) deleteKeys(call, arrived);
      server.blocking.conclude(call, replyFor(outcome));
    },
  );
  server.noteSent(port, 'keys');
  return NO_REPLY;
}

function parse(call: Call): Migration {
  const migration: Migration = { keys: [call.arg(3)], copies: false, replaces: false, login: undefined };
  for (const options = call.options(6); options.remaining > 0; ) {
    const keyword = options.keyword();
    if (keyword === 'copy') migration.copies = true;
    else if (keyword === 'replace') migration.replaces = true;
    else if (keyword === 'auth') migration.login = [options.value()];
    else if (keyword === 'auth2') migration.login = [options.value(), options.value()];
    else if (keyword !== 'keys') throw syntaxError();
    else if (call.arg(3) === '') return { ...migration, keys: call.args.slice(options.at) };
    else throw err('When using MIGRATE KEYS option, the key argument must be set to the empty string');
  }
  return migration;
}

function restoreCommand(call: Call, key: Bytes, replaces: boolean): Bytes[] {
  const { db, server } = call;
  const atMs = db.expiryOf(key);
  // To RESTORE, 0 would mean for ever.
  const ttlMs = atMs === undefined ? 0 : atMs > server.nowMs ? BigInt(atMs) - BigInt(server.nowMs) : 1;
  const name = server.mode?.name === 'cluster' ? 'RESTORE-ASKING' : 'RESTORE';
  return [name, key, `${ttlMs}`, payloadOf(call, db.table.get(key)!), ...(replaces ? ['REPLACE'] : [])];
}

function deleteKeys(call: Call, keys: readonly Bytes[]): void {
  const { db, server } = call;
  const deleted: Bytes[] = [];
  server.caller = call.client;
  for (const key of keys) {
    call.free(db.table.get(key));
    if (!db.remove(key)) continue;
    db.changed(key, 'del');
    deleted.push(key);
  }
  server.caller = undefined;
  if (deleted.length > 0) call.propagate(['DEL'].concat(deleted));
}

function replyFor({ replies, failedWhile }: Outcome): Reply {
  const refusal = replies.find(isError);
  if (refusal !== undefined) return refusalFrom(err(`Target instance replied with error: ${refusal.text}`));
  return failedWhile === undefined ? OK : refusalFrom(ioError(failedWhile));
}

function ioError(step: NonNullable<Outcome['failedWhile']>): CommandError {
  return new CommandError(
    `IOERR error or timeout ${step} to ${step === 'connecting' ? 'the client' : 'target instance'}`,
  );
}

/** Apart from its group, since it brings the whole RDB format along. */
export const handlers: Handlers = { migrate };
