import type { Handlers } from '../../call.ts';
import { databaseHandlers } from './databases.ts';
import { expiryHandlers } from './expiry.ts';
import { listingHandlers } from './listing.ts';
import { objectHandlers } from './object.ts';
import { presenceHandlers } from './presence.ts';
import { transferHandlers } from './transfer.ts';

export const handlers: Handlers = {
  ...databaseHandlers,
  ...expiryHandlers,
  ...listingHandlers,
  ...objectHandlers,
  ...presenceHandlers,
  ...transferHandlers,
};
