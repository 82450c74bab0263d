import { ALL_COMMANDS, type Command } from '../../catalog/commands.ts';
import type { Setting } from '../../engine/config/configuration.ts';
import { HandlerTable } from '../../engine/handler-table.ts';

export const STATUSES = {
  Working: 'Behaves as in Redis, but for the differences below',
  Modelled:
    'Works, on figures from the [time](time-model.md), [memory](memory-model.md) or [disk](persistence.md) model',
  'Without effect': 'Is checked and accepted, and changes no behaviour',
  Fixed: '`CONFIG SET` refuses any change as not simulated',
  Absent: 'Says that it is not simulated. `DEBUG` and `MODULE` give the refusal of a default Redis instead',
};

export type Status = keyof typeof STATUSES;

// The handler table knows whether a command has code, but not where that code gets its answers.
const MODELLED_COMMANDS =
  /^(info|(bg)?save|bgrewriteaof|lastsave|shutdown|waitaof|client\|(list|info)|(memory|latency|slowlog)\|(?!help).*)$/;
const COMMANDS_WITHOUT_EFFECT = /^(client\|no-evict|script\|debug)$/;
const MODELLED_SETTINGS =
  /^(maxmemory|active-?defrag|lazyfree|latency|slowlog-log|save$|append|no-append|auto-aof|aof|rdb-key|stop-writes|dir$|dbfilename)/;

/** Every command and subcommand that can be called. A container such as `CLIENT` counts as its subcommands. */
export async function commandStatuses(): Promise<Map<Command, Status>> {
  const table = new HandlerTable();
  await table.loadAllButScripting();
  for (const command of ALL_COMMANDS) if (!table.isLoaded(command)) await table.load(command);
  const callable = ALL_COMMANDS.filter((command) => command.subcommands === undefined || table.isSimulated(command));
  return new Map(callable.map((command) => [command, table.isSimulated(command) ? statusOf(command) : 'Absent']));
}

function statusOf({ name }: Command): Status {
  if (COMMANDS_WITHOUT_EFFECT.test(name)) return 'Without effect';
  return MODELLED_COMMANDS.test(name) ? 'Modelled' : 'Working';
}

export function settingStatus({ name, support }: Setting): Status {
  if (support === 'working') return MODELLED_SETTINGS.test(name) ? 'Modelled' : 'Working';
  return support === 'fixed' ? 'Fixed' : 'Without effect';
}
