import { readFileSync } from 'node:fs';
import {
  MAX_QUERY_BYTES,
  MAX_QUERY_BYTES_BEFORE_LOGIN,
  MAX_QUEUED_COMMANDS,
  MAX_REPLY_ITEMS,
  MAX_TRACKED_PREFIXES,
  MAX_TRANSFER_BYTES,
  MAX_UNREAD_BYTES,
  MemoryBudget,
} from '../../engine/limits.ts';
import { LOAD_TICKS, RUN_TICKS } from '../../engine/scripting/fuel.ts';
import { MAX_LUA_MB } from '../../engine/scripting/machine.ts';
import { MAX_MONITORED_MASTERS, MAX_SENTINEL_NUMBER } from '../../engine/sentinel/limits.ts';
import { defaultSettings } from '../../engine/settings.ts';
import { withCommas } from '../../repl/present.ts';
import { MAX_REPLY_DEPTH } from '../../resp/reply-decoder.ts';

const REFUSED = '`ERR Keydojo limit: …`';
const AS_IN_REDIS = "Redis's own error";

const megabytes = (bytes: number): string => `${withCommas(bytes / 2 ** 20)} MB`;
const kilobytes = (bytes: number): string => `${withCommas(bytes / 2 ** 10)} KB`;

/** A constant that its module keeps to itself. It must be written as a product of powers, such as `3 * 2 ** 20`. */
function privateConstant(file: string, name: string): number {
  const source = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
  const product = new RegExp(`const ${name} = ([\\d_ *]+);`).exec(source)?.[1];
  if (product === undefined) throw new Error(`src/${file} has no numeric constant ${name}`);
  const powers = product
    .replaceAll('_', '')
    .split(' * ')
    .map((power) => power.split(' ** ').map(Number));
  return powers.reduce((result, [base, exponent = 1]) => result * base! ** exponent, 1);
}

/** Rows of what is limited, the limit, and what happens past it. */
export function limitRows(): string[][] {
  const glob = (name: string): number => privateConstant('engine/syntax/glob.ts', name);
  return [
    ['All data, as `used_memory` counts it', megabytes(new MemoryBudget().limitBytes), REFUSED],
    ['A string value', megabytes(defaultSettings()['proto-max-bulk-len']), AS_IN_REDIS],
    ['One argument', megabytes(MAX_TRANSFER_BYTES), 'A protocol error'],
    ['An inline command', kilobytes(privateConstant('resp/request-decoder.ts', 'MAX_LINE_BYTES')), AS_IN_REDIS],
    ['A reply', megabytes(MAX_TRANSFER_BYTES), `${REFUSED}. In \`EXEC\`, for each command that no longer fits`],
    ['Items made by a negative count, `SORT … GET` or a script', withCommas(MAX_REPLY_ITEMS), REFUSED],
    ["Nesting of a script's reply", `${withCommas(MAX_REPLY_DEPTH - 1)} levels`, 'An error in place of the element'],
    ['Unread replies', megabytes(MAX_UNREAD_BYTES), 'The client is not served until it reads'],
    ['Unread messages and pushes', megabytes(MAX_TRANSFER_BYTES), 'Disconnected'],
    ['Input waiting to run', megabytes(MAX_QUERY_BYTES), 'Disconnected'],
    ['The same before `AUTH`', megabytes(MAX_QUERY_BYTES_BEFORE_LOGIN), 'Disconnected'],
    ['Commands in a transaction', withCommas(MAX_QUEUED_COMMANDS), REFUSED],
    ['Fuel for a script', `${withCommas(RUN_TICKS)} ticks`, '[Still running](server.md#a-script-that-does-not-end)'],
    ['Fuel for loading a library', `${withCommas(LOAD_TICKS)} ticks`, '`FUNCTION LOAD timeout`'],
    ["Lua's memory", `${MAX_LUA_MB} MB`, REFUSED],
    ['A glob pattern', kilobytes(glob('MAX_PATTERN_BYTES')), REFUSED],
    ['Characters between two stars of a pattern', withCommas(glob('MAX_INNER_TOKENS')), REFUSED],
    [
      '`LCS`: the two lengths, multiplied',
      withCommas(privateConstant('engine/commands/string/lcs.ts', 'MAX_CELLS')),
      REFUSED,
    ],
    ['Prefixes that a client tracks', withCommas(MAX_TRACKED_PREFIXES), REFUSED],
    ['Masters that a Sentinel watches', withCommas(MAX_MONITORED_MASTERS), REFUSED],
    ["A Sentinel's epochs and times", `${String(MAX_SENTINEL_NUMBER).length} digits`, REFUSED],
    [
      '`databases`',
      withCommas(privateConstant('engine/persistence/conf.ts', 'MAX_DATABASES')),
      'The server does not start',
    ],
  ];
}
