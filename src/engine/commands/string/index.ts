import type { Handlers } from '../../call.ts';
import { wholeHandlers } from './whole.ts';

export const handlers: Handlers = { ...wholeHandlers };
