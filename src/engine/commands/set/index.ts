import type { Handlers } from '../../call.ts';
import { algebraHandlers } from './algebra.ts';
import { memberHandlers } from './members.ts';
import { randomHandlers } from './random.ts';

export const handlers: Handlers = { ...memberHandlers, ...randomHandlers, ...algebraHandlers };
