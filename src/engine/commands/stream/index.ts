import type { Handlers } from '../../call.ts';
import { StreamValue } from '../../values/stream.ts';
import { xadd, xdel, xsetid } from './add.ts';
import { xautoclaim, xclaim } from './claim.ts';
import { groupHandlers } from './groups.ts';
import { infoHandlers } from './info.ts';
import { xack, xpending } from './pending.ts';
import { xrange } from './range.ts';
import { xread, xreadgroup } from './read.ts';
import { xtrim } from './trim.ts';

export const handlers: Handlers = {
  xadd,
  xdel,
  xtrim,
  xsetid,
  xlen: (call) => call.read(call.key, StreamValue)?.size ?? 0,
  xrange: (call) => xrange(call, false),
  xrevrange: (call) => xrange(call, true),
  xread,
  xreadgroup,
  xack,
  xpending,
  xclaim,
  xautoclaim,
  ...groupHandlers,
  ...infoHandlers,
};
