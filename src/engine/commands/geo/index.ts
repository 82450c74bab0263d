import type { Handlers } from '../../call.ts';
import { placeHandlers } from './places.ts';
import { searchHandlers } from './search.ts';

export const handlers: Handlers = { ...placeHandlers, ...searchHandlers };
