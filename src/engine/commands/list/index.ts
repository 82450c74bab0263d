import type { Handlers } from '../../call.ts';
import { editingHandlers } from './editing.ts';
import { popHandlers } from './popping.ts';
import { readingHandlers } from './reading.ts';

export const handlers: Handlers = { ...editingHandlers, ...popHandlers, ...readingHandlers };
