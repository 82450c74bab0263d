import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { type SetEncoding, SetValue } from '../values/set.ts';
import { demand } from './binary.ts';
import { Layout } from './format.ts';
import { packIntset, unpackIntset } from './intset.ts';
import { packListpack, unpackListpack } from './listpack.ts';
import type { Loaders } from './loaders.ts';
import type { RdbWriter } from './writer.ts';

export function writeSet(output: RdbWriter, set: SetValue): number {
  const members = set.members();
  if (set.encoding === 'hashtable') {
    output.length(members.length);
    for (const member of members) output.string(member);
    return Layout.set;
  }
  output.string(set.encoding === 'intset' ? packIntset(members) : packListpack(members));
  return set.encoding === 'intset' ? Layout.setIntset : Layout.setListpack;
}

function setOf(members: readonly Bytes[], encoding: SetEncoding, settings: Settings): SetValue {
  const set = new SetValue(encoding);
  set.expect(members.length, settings);
  for (const member of members) demand(set.add(member, settings), 'distinct members');
  return set;
}

export const setLoaders: Loaders = {
  [Layout.set]: (input, settings) =>
    setOf(
      input.repeated(() => input.string()),
      'intset',
      settings,
    ),
  [Layout.setIntset]: (input, settings) => setOf(input.packed(unpackIntset), 'intset', settings),
  [Layout.setListpack]: (input, settings) => setOf(input.packed(unpackListpack), 'listpack', settings),
};
