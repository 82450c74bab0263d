import type { Bytes } from '../../resp/bytes.ts';
import type { Call } from '../call.ts';
import { err, overLimit } from '../errors.ts';
import { integerArgument } from '../syntax/integers.ts';
import type { Group } from './group.ts';
import { MAX_SENTINEL_NUMBER } from './limits.ts';
import { Sentinel } from './sentinel.ts';

export const sentinelOf = ({ server }: Call): Sentinel => server.feature(Sentinel);

export function namedGroup(call: Call): Group {
  const group = sentinelOf(call).groups.get(call.arg(2));
  if (group === undefined) throw err('No such master with that name');
  return group;
}

export function numberArgument(text: Bytes, complaint?: string): number {
  const value = integerArgument(text, complaint);
  if (value > MAX_SENTINEL_NUMBER) throw overLimit(`a Sentinel's numbers go up to ${MAX_SENTINEL_NUMBER}`);
  return value;
}
