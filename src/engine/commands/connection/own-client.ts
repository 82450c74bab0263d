import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply, verbatim } from '../../../resp/reply.ts';
import type { Call, Handler, Handlers } from '../../call.ts';
import { describeClient } from '../../clients/describe.ts';
import { err, excerpt, syntaxError } from '../../errors.ts';

/** `CLIENT LIST` must stay easy to split. */
function oneWord(text: Bytes, subject: string): Bytes {
  if (/[^!-~]/.test(excerpt(text))) throw err(`${subject} cannot contain spaces, newlines or special characters.`);
  return text;
}

export const clientNameArgument = (text: Bytes): Bytes => oneWord(text, 'Client names');

export function switchArgument(text: Bytes, on = 'on', off = 'off'): boolean {
  const word = asciiLower(text);
  if (word !== on && word !== off) throw syntaxError();
  return word === on;
}

function setName({ client, args }: Call): Reply {
  client.name = clientNameArgument(args[2]!);
  return OK;
}

function setInfo({ client, args }: Call): Reply {
  const attribute = asciiLower(args[2]!);
  if (attribute !== 'lib-name' && attribute !== 'lib-ver') throw err(`Unrecognized option '${excerpt(args[2]!)}'`);
  client.library[attribute] = oneWord(args[3]!, args[2]!);
  return OK;
}

function reply({ client, args }: Call): Reply {
  if (asciiLower(args[2]!) === 'skip') client.silentCommands = Math.max(client.silentCommands, 2);
  else client.silentCommands = switchArgument(args[2]!) ? 0 : Number.POSITIVE_INFINITY;
  return OK;
}

const toggle =
  (flag: 'leavesUsageAlone' | 'sparedFromEviction'): Handler =>
  ({ client, args }) => {
    client[flag] = switchArgument(args[2]!);
    return OK;
  };

export const ownClientHandlers: Handlers = {
  'client|id': ({ client }) => client.id,
  'client|info': ({ client, args }) => verbatim(`${describeClient(client, args)}\n`),
  'client|getname': ({ client }) => client.name || null,
  'client|setname': setName,
  'client|setinfo': setInfo,
  'client|reply': reply,
  'client|no-touch': toggle('leavesUsageAlone'),
  'client|no-evict': toggle('sparedFromEviction'),
};
