import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { CommandError, err, subcommandError } from '../../errors.ts';
import { type Int64, int64Argument } from '../../syntax/integers.ts';
import { StreamValue } from '../../values/stream.ts';
import { MIN_ID } from '../../values/stream-id.ts';
import { boundArgument, idArgument } from './ids.ts';
import { createConsumer, namedGroup } from './membership.ts';

const MAX_CREATE_ARGUMENTS = 8;
const MAX_SETID_ARGUMENTS = 7;

function positionOptions(call: Call, creating: boolean): { makesStream: boolean; entriesRead: Int64 | undefined } {
  let makesStream = false;
  let entriesRead: Int64 = -1;
  for (const options = call.options(5); options.remaining > 0; ) {
    if (creating && options.accept('mkstream')) makesStream = true;
    else if (options.remaining > 1 && options.accept('entriesread')) entriesRead = int64Argument(options.value());
    else throw subcommandError(call.args);
    if (entriesRead < -1) throw err('value for ENTRIESREAD must be positive or -1');
  }
  return { makesStream, entriesRead: entriesRead === -1 ? undefined : entriesRead };
}

function existingStream(call: Call): StreamValue {
  const stream = call.write(call.arg(2), StreamValue);
  if (stream !== undefined) return stream;
  throw err(
    'The XGROUP subcommand requires the key to exist. ' +
      'Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.',
  );
}

function create(call: Call): Reply {
  const [key, name, position] = [call.arg(2), call.arg(3), call.arg(4)];
  const { makesStream, entriesRead } = positionOptions(call, true);
  const existing = makesStream ? call.write(key, StreamValue) : existingStream(call);
  if (call.args.length > MAX_CREATE_ARGUMENTS) throw subcommandError(call.args);
  const id = position === '$' ? (existing?.lastId ?? MIN_ID) : idArgument(position);
  if (existing?.groups.has(name)) throw new CommandError('BUSYGROUP Consumer Group name already exists');
  (existing ?? call.create(key, new StreamValue())).addGroup(name, id, entriesRead);
  if (existing === undefined) call.db.changed(key, 'xgroup-create');
  else call.db.changedQuietly(key, 'xgroup-create');
  return OK;
}

function setId(call: Call): Reply {
  const { entriesRead } = positionOptions(call, false);
  const { key, stream, group } = namedGroup(call, existingStream(call));
  if (call.args.length > MAX_SETID_ARGUMENTS) throw subcommandError(call.args);
  group.lastDeliveredId = call.arg(4) === '$' ? stream.lastId : boundArgument(call.arg(4));
  group.entriesRead = entriesRead;
  call.db.changedQuietly(key, 'xgroup-setid');
  return OK;
}

function destroy(call: Call): Reply {
  const stream = existingStream(call);
  const group = stream.groups.get(call.arg(3));
  if (group === undefined) return 0;
  call.work += group.pending.size + group.consumers.size;
  stream.removeGroup(group);
  call.db.changedQuietly(call.arg(2), 'xgroup-destroy');
  call.server.blocking.signal(call.db, call.arg(2));
  return 1;
}

function addConsumer(call: Call): Reply {
  const at = namedGroup(call, existingStream(call));
  if (at.group.consumers.has(call.arg(4))) return 0;
  createConsumer(call, at, call.arg(4));
  return 1;
}

function deleteConsumer(call: Call): Reply {
  const { key, group } = namedGroup(call, existingStream(call));
  const consumer = group.consumers.get(call.arg(4));
  if (consumer === undefined) return 0;
  const dropped = consumer.pending.size;
  call.work += dropped;
  group.removeConsumer(consumer);
  call.db.changedQuietly(key, 'xgroup-delconsumer');
  return dropped;
}

export const groupHandlers: Handlers = {
  'xgroup|create': create,
  'xgroup|setid': setId,
  'xgroup|destroy': destroy,
  'xgroup|createconsumer': addConsumer,
  'xgroup|delconsumer': deleteConsumer,
};
