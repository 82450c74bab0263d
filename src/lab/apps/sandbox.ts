// The course layer sees the sandbox only through the lab. Importing this module loads QuickJS.
export type { DatabaseSettings, QueryRecord } from '../../sandbox/database-server.ts';
export { type CodeFailure, failureFrom } from '../../sandbox/failure.ts';
export { MAX_MEMORY_MB, Machine } from '../../sandbox/machine.ts';
export type { LogLevel, Row, SqlValue } from '../../sandbox/messages.ts';
export { Random } from '../../world/random.ts';
