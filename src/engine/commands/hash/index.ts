import type { Handlers } from '../../call.ts';
import { combinedHandlers } from './combined.ts';
import { expiryHandlers } from './expiry.ts';
import { readingHandlers } from './reading.ts';
import { writingHandlers } from './writing.ts';

export const handlers: Handlers = { ...readingHandlers, ...writingHandlers, ...expiryHandlers, ...combinedHandlers };
