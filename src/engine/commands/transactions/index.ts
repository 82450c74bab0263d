import { NULL_ARRAY, OK, type Reply } from '../../../resp/reply.ts';
import { Call, type Handlers, NO_REPLY } from '../../call.ts';
import type { Transaction } from '../../client.ts';
import { CommandError, err } from '../../errors.ts';
import { execute, rejection } from '../../execute.ts';
import { enroll } from '../../keyspace/client-index.ts';

function multi({ client }: Call): Reply {
  if (client.transaction !== undefined) throw err('MULTI calls can not be nested');
  client.transaction = { queue: [], doomed: false, queuedBytes: 0 };
  return OK;
}

function discard({ client }: Call): Reply {
  if (client.transaction === undefined) throw err('DISCARD without MULTI');
  client.transaction = undefined;
  client.unwatch();
  return OK;
}

function exec(call: Call): Reply {
  const { client } = call;
  const { transaction } = client;
  if (transaction === undefined) throw err('EXEC without MULTI');
  call.statedEffects = true;
  // A watched key whose time ran out has changed, even if nothing has removed it yet.
  const spoiled = client.watchSpoiled || client.watched.some(({ db, key }) => db.hasExpired(key));
  client.unwatch();
  try {
    if (transaction.doomed) throw new CommandError('EXECABORT Transaction discarded because of previous errors.');
    return spoiled ? NULL_ARRAY : runQueue(call, transaction);
  } finally {
    client.transaction = undefined;
  }
}

/** Each reply is encoded as it comes, since a queued `HELLO` changes the protocol of those after it. */
function runQueue(exec: Call, { queue }: Transaction): Reply {
  exec.client.send(`*${queue.length}\r\n`);
  runFrom(exec, queue, 0);
  return NO_REPLY;
}

/** False if a `MIGRATE` holds the thread. The rest then runs as soon as it ends, before any other client. */
function runFrom(exec: Call, queue: Transaction['queue'], start: number): boolean {
  const { client, server } = exec;
  for (let at = start; at < queue.length; at++) {
    const { command, args } = queue[at]!;
    const denial = server.access?.denial(client, command, args, 'exec');
    const call = new Call(client, command, args, true);
    const reply = denial === undefined ? execute(call) : rejection(server, command, `NOPERM ${denial}`);
    if (call.wait !== undefined) {
      exec.wait = call.wait;
      call.wait.resume = (lateReply) => {
        exec.extraUs += call.durationUs;
        client.reply(lateReply);
        if (runFrom(exec, queue, at + 1)) server.blocking.interrupt(client, NO_REPLY);
      };
      return false;
    }
    client.reply(reply);
  }
  return true;
}

function watch({ client, db, args }: Call): Reply {
  if (client.transaction !== undefined) throw err('WATCH inside MULTI is not allowed');
  for (const key of args.slice(1)) {
    // A key that has already expired goes now, so that its removal does not count as a change.
    db.lookup(key, 'quiet');
    if (enroll(db.watchers, key, client)) client.watched.push({ db, key });
  }
  return OK;
}

function unwatch({ client }: Call): Reply {
  client.unwatch();
  return OK;
}

export const handlers: Handlers = { multi, discard, exec, watch, unwatch };
