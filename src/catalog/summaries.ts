import { CATALOG } from './commands.ts';
import type { Localized } from './localized.ts';
import { CLIENTS } from './summaries/clients.ts';
import { CLUSTER } from './summaries/cluster.ts';
import { HASHES } from './summaries/hashes.ts';
import { KEYS } from './summaries/keys.ts';
import { LISTS } from './summaries/lists.ts';
import { MESSAGING } from './summaries/messaging.ts';
import { SENTINEL } from './summaries/sentinel.ts';
import { SERVER } from './summaries/server.ts';
import { SETS } from './summaries/sets.ts';
import { STRINGS } from './summaries/strings.ts';

const written = [KEYS, STRINGS, HASHES, LISTS, SETS, MESSAGING, CLIENTS, SERVER, CLUSTER, SENTINEL]
  .flatMap((table) => Object.entries(table))
  .map(([name, [en, ko]]) => [name, { en, ko }]);

const helpSubcommands = CATALOG.commands
  .filter(({ subcommands }) => subcommands?.has('help'))
  .map(({ name }) => [
    `${name}|help`,
    { en: `Lists the subcommands of ${name.toUpperCase()}.`, ko: `${name.toUpperCase()}의 하위 명령을 나열합니다.` },
  ]);

/** One line on each command and subcommand, by its full name: `get`, `config|set`. Large, so import it dynamically. */
export const SUMMARIES: Record<string, Localized> = Object.fromEntries([...written, ...helpSubcommands]);
