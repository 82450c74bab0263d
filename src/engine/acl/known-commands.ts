import { type CommandSet, DATA_NODE, SENTINEL_NODE } from '../../catalog/commands.ts';
import type { Server } from '../server.ts';

/** The commands that this server lists, and that its ACL rules may name. */
export const knownCommands = ({ mode }: Server): CommandSet => (mode?.name === 'sentinel' ? SENTINEL_NODE : DATA_NODE);
