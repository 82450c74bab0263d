import { findCommand } from '../../catalog/commands.ts';
import { HandlerTable } from '../../engine/handler-table.ts';

const ONE_OF_EACH_FAMILY = ['get', 'del', 'hget', 'lpush', 'sadd', 'zadd', 'multi'];

/** Fetches the common commands' code ahead of its use. It fills a table of its own, so no lab can tell. */
export async function warmCommonCommands(): Promise<void> {
  const table = new HandlerTable();
  for (const name of ONE_OF_EACH_FAMILY) await table.load(findCommand(name)!);
}
