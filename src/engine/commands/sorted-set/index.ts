import type { Handlers } from '../../call.ts';
import { combineHandlers } from './combine.ts';
import { memberHandlers } from './members.ts';
import { popHandlers } from './pop.ts';
import { rangeHandlers } from './ranges.ts';
import { updateHandlers } from './update.ts';

export const handlers: Handlers = {
  ...updateHandlers,
  ...memberHandlers,
  ...rangeHandlers,
  ...popHandlers,
  ...combineHandlers,
};
