import { readFileSync } from 'node:fs';
import { CATALOG, COMMANDS, type Command } from '../../catalog/commands.ts';
import { SETTINGS } from '../../engine/config/configuration.ts';
import { REDIS_VERSION } from '../../engine/server.ts';
import { limitRows } from './limits.ts';
import { commandStatuses, STATUSES, type Status, settingStatus } from './support.ts';

type Entry = readonly [name: string, status: Status];

export const PAGE_FILE = new URL('../../../docs/commands.md', import.meta.url);

const STATUS_ORDER = Object.keys(STATUSES) as Status[];

/** The text of docs/commands.md. */
export async function commandsPage(): Promise<string> {
  const statuses = [...(await commandStatuses())];
  const commandsOf = (wanted: (command: Command) => boolean): Entry[] =>
    statuses
      .filter(([command]) => wanted(command))
      .map(([{ name }, status]) => [`\`${name.toUpperCase().replace('|', ' ')}\``, status]);
  const settings = SETTINGS.map((setting): Entry => {
    const { name, alias } = setting;
    return [`\`${name}\`${alias === undefined ? '' : ` (\`${alias}\`)`}`, settingStatus(setting)];
  });
  const families = [...new Set(CATALOG.commands.map(({ group }) => group))].sort();
  const parts = [
    '<!-- Written by `npm run docs:commands`. Edit src/cli/reference/, not this file. -->',
    '# Commands and settings',
    `Redis ${REDIS_VERSION} has ${COMMANDS.length} core commands, and a [Sentinel](sentinel.md) adds \`SENTINEL\`. The cluster family needs a\n[cluster](cluster.md) node, as in Redis. The counts below take each subcommand as a command.`,
    legend(
      commandsOf(() => true),
      settings,
    ),
    'Vector sets, JSON, search, time series and the probabilistic types of Redis 8 are out of scope. Their commands say so.',
    '## Commands',
    ...families.flatMap((family) => [
      `### ${family[0]!.toUpperCase()}${family.slice(1).replace('-', ' ')}`,
      byStatus(commandsOf(({ group }) => group === family)),
    ]),
    '## Settings',
    'Older names, in parentheses, work too. A setting that Redis takes only at its start is as immutable here.',
    byStatus(settings),
    '## Limits',
    'These keep the tab or the server alive, whatever `maxmemory` says. The [terminal](terminal.md#limits), the\n[lab](lab.md#limits) and the [disk](persistence.md#limits) have their own.',
    table(['What', 'Limit', 'Past it'], limitRows()),
    readFileSync(new URL('differences.md', import.meta.url), 'utf8'),
  ];
  return parts.join('\n\n');
}

const sortKey = (name: string): string => name.replaceAll('`', ' ');

const namesWith = (status: Status, entries: readonly Entry[]): string[] =>
  entries.flatMap(([name, own]) => (own === status ? name : [])).sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));

function legend(...kinds: readonly Entry[][]): string {
  const counts = (status: Status): string[] => kinds.map((entries) => String(namesWith(status, entries).length));
  return table(
    ['Status', 'Meaning', 'Commands', 'Settings'],
    STATUS_ORDER.map((status) => [status, STATUSES[status], ...counts(status)]),
  );
}

function byStatus(entries: readonly Entry[]): string {
  return STATUS_ORDER.flatMap((status) => {
    const names = namesWith(status, entries);
    return names.length === 0 ? [] : `- **${status}:** ${names.join(', ')}`;
  }).join('\n');
}

function table(heading: readonly string[], rows: readonly string[][]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
