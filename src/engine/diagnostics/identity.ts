import { Random } from '../../world/random.ts';
import type { Server } from '../server.ts';

export const ID_DIGITS = 40;

/** Drawn from the start time, so that asking disturbs no other random choice. */
const drawing = ({ startedMs, port }: Server, purpose: string): Random => new Random(startedMs, `${purpose} ${port}`);

export const identifier = (server: Server, purpose: string): string => drawing(server, purpose).hex(ID_DIGITS);

export const processId = (server: Server): number =>
  server.realProcess?.pid ?? drawing(server, 'pid').between(1000, 30_000);
