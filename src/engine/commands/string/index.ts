import type { Handlers } from '../../call.ts';
import { counterHandlers } from './counters.ts';
import { lcs } from './lcs.ts';
import { partHandlers } from './parts.ts';
import { wholeHandlers } from './whole.ts';

export const handlers: Handlers = { ...wholeHandlers, ...partHandlers, ...counterHandlers, lcs };
