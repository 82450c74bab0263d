import { asciiLower, type Command, type CommandSet } from '../../catalog/commands.ts';
import { keyPositions } from '../../catalog/keys.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { compileGlob, type Matcher } from '../syntax/glob.ts';
import { BadRule, CommandRules } from './command-rules.ts';

/** What a selector objects to. `index` is the argument that names the key or channel. */
export interface Objection {
  readonly reason: 'command' | 'key' | 'channel';
  readonly index: number;
}

interface KeyGrant {
  readonly matches: Matcher;
  readonly read: boolean;
  readonly write: boolean;
}

const SYNONYMS = new Map([
  ['allkeys', '~*'],
  ['allchannels', '&*'],
  ['allcommands', '+@all'],
  ['nocommands', '-@all'],
]);
const KEY_RULE = /^(?:~|%(r|w|rw|wr)(?:~|$))(.*)$/is;
export const SPACE_OR_ZERO = /[\t-\r \0]/;

const afterEverything = (what: string, list: string): BadRule =>
  new BadRule(
    `Adding a pattern after the * pattern (or the 'all${what}' flag) is not valid and does not have any effect. Try 'reset${what}' to start with an empty list of ${list}`,
  );

/** One set of permissions. A call must fit a single selector as a whole: command, keys and channels. */
export class Selector {
  private commands = new CommandRules();
  private keys: Map<Bytes, KeyGrant> | 'all' = new Map();
  private channels: Map<Bytes, Matcher> | 'all';

  constructor(allChannels: boolean) {
    this.channels = allChannels ? 'all' : new Map();
  }

  clone(): Selector {
    const copy = new Selector(true);
    copy.commands = this.commands.clone();
    copy.keys = this.keys === 'all' ? 'all' : new Map(this.keys);
    if (this.channels !== 'all') copy.channels = new Map(this.channels);
    return copy;
  }

  /** Throws `BadRule`. */
  apply(given: Bytes, known: CommandSet): void {
    const rule = SYNONYMS.get(asciiLower(given)) ?? given;
    const word = asciiLower(rule);
    if (word === '~*') this.keys = 'all';
    else if (word === '&*') this.channels = 'all';
    else if (word === 'resetkeys') this.keys = new Map();
    else if (word === 'resetchannels') this.channels = new Map();
    else if (/^[+-]/.test(word)) this.commands.apply(word, known);
    else if (/^[~%]/.test(word)) this.grantKeys(rule);
    else if (word[0] === '&') this.grantChannels(rule.slice(1));
    else throw new BadRule('Syntax error');
  }

  objection(command: Command, args: readonly Bytes[]): Objection | undefined {
    if (!this.commands.allows(command, args)) return { reason: 'command', index: 0 };
    const key = this.forbiddenKey(command, args);
    if (key !== undefined) return { reason: 'key', index: key };
    const channel = command.group === 'pubsub' ? this.forbiddenChannel(command, args) : undefined;
    return channel === undefined ? undefined : { reason: 'channel', index: channel };
  }

  get readsEveryKey(): boolean {
    return this.keys === 'all' || this.keys.get('*')?.read === true;
  }

  /** A subscription to a pattern needs that very pattern among the grants. */
  allowsChannel(name: Bytes, isPattern: boolean): boolean {
    if (this.channels === 'all') return true;
    return isPattern ? this.channels.has(name) : [...this.channels.values()].some((matches) => matches(name));
  }

  describe(): { commands: Bytes; keys: Bytes; channels: Bytes } {
    const keyRule = ([pattern, { read, write }]: [Bytes, KeyGrant]): Bytes =>
      `${read && write ? '' : read ? '%R' : '%W'}~${pattern}`;
    return {
      commands: this.commands.describe(),
      keys: this.keys === 'all' ? '~*' : Array.from(this.keys, keyRule).join(' '),
      channels: this.channels === 'all' ? '&*' : Array.from(this.channels.keys(), (name) => `&${name}`).join(' '),
    };
  }

  /** The rules that would rebuild this selector. */
  toRules(): Bytes {
    const { commands, keys, channels } = this.describe();
    return [keys, this.channels === 'all' ? '' : 'resetchannels', channels, commands].filter(Boolean).join(' ');
  }

  private grantKeys(rule: Bytes): void {
    if (this.keys === 'all') throw afterEverything('keys', 'patterns');
    const [, letters = 'rw', pattern] = KEY_RULE.exec(rule) ?? [];
    if (pattern === undefined || SPACE_OR_ZERO.test(pattern)) throw new BadRule('Syntax error');
    const { read = false, write = false } = this.keys.get(pattern) ?? {};
    this.keys.set(pattern, {
      matches: compileGlob(pattern),
      read: read || /r/i.test(letters),
      write: write || /w/i.test(letters),
    });
  }

  private grantChannels(pattern: Bytes): void {
    if (this.channels === 'all') throw afterEverything('channels', 'channels');
    if (SPACE_OR_ZERO.test(pattern)) throw new BadRule('Syntax error');
    this.channels.set(pattern, compileGlob(pattern));
  }

  private forbiddenKey(command: Command, args: readonly Bytes[]): number | undefined {
    if (this.keys === 'all') return undefined;
    const grants = [...this.keys.values()];
    // A call too malformed to show its keys is refused by the command itself.
    return keyPositions(command, args)?.find(({ index, use }) => {
      const [reads, writes] = [use.includes('access'), /insert|update|delete/.test(use)];
      return !grants.some(
        ({ matches, read, write }) => (read || !reads) && (write || !writes) && matches(args[index]!),
      );
    })?.index;
  }

  private forbiddenChannel({ name }: Command, args: readonly Bytes[]): number | undefined {
    const end = /^s?publish$/.test(name) ? 2 : /^[ps]?subscribe$/.test(name) ? args.length : 0;
    for (let at = 1; at < end; at++) if (!this.allowsChannel(args[at]!, name === 'psubscribe')) return at;
    return undefined;
  }
}
