import type { Handlers } from '../../call.ts';
import type { HandlerTable } from '../../handler-table.ts';
import { loadMachineCode } from '../../scripting/machine.ts';
import { functionHandlers } from './functions.ts';
import { scriptHandlers } from './scripts.ts';

export const handlers: Handlers = { ...scriptHandlers, ...functionHandlers };

/** A script cannot pause, so all that it may call is loaded before it starts. */
export async function prepare(table: HandlerTable): Promise<void> {
  await Promise.all([loadMachineCode(), table.loadAllButScripting()]);
}
