import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { asciiLower, type Command, type CommandSet, DATA_NODE } from '../../catalog/commands.ts';
import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';
import type { Settings } from '../settings.ts';
import { BadRule } from './command-rules.ts';
import { type Objection, Selector } from './selector.ts';

const RELEVANCE = { command: 0, key: 1, channel: 2 };

const hashOf = (password: Bytes): string => bytesToHex(sha256(bytesToArray(password)));

function checkedHash(text: Bytes): string {
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  throw new BadRule(
    'The password hash must be exactly 64 characters and contain only lowercase hexadecimal characters',
  );
}

export class User {
  readonly name: Bytes;
  enabled = false;
  needsNoPassword = false;
  passwordHashes = new Set<string>();
  /** The first holds the rules given outside parentheses. */
  selectors: [Selector, ...Selector[]];
  private payloadFlag = 'sanitize-payload';
  private readonly settings: Settings;
  private readonly known: CommandSet;

  constructor(name: Bytes, settings: Settings, known = DATA_NODE) {
    this.name = name;
    this.settings = settings;
    this.known = known;
    this.selectors = [this.newSelector()];
  }

  get flags(): string[] {
    return [this.enabled ? 'on' : 'off', ...(this.needsNoPassword ? ['nopass'] : []), this.payloadFlag];
  }

  clone(): User {
    return Object.assign(new User(this.name, this.settings, this.known), this, {
      passwordHashes: new Set(this.passwordHashes),
      selectors: [this.selectors[0].clone(), ...this.selectors.slice(1)],
    });
  }

  accepts(password: Bytes): boolean {
    return this.enabled && (this.needsNoPassword || this.passwordHashes.has(hashOf(password)));
  }

  /** Nothing if any selector allows the call; else the objection of the one that came closest. */
  objection(command: Command, args: readonly Bytes[]): Objection | undefined {
    let closest: Objection | undefined;
    for (const selector of this.selectors) {
      const next = selector.objection(command, args);
      if (next === undefined) return undefined;
      if (!closest || (RELEVANCE[next.reason] - RELEVANCE[closest.reason] || next.index - closest.index) > 0)
        closest = next;
    }
    return closest;
  }

  /** Throws `BadRule`. */
  apply(rule: Bytes): void {
    const [word, rest] = [asciiLower(rule), rule.slice(1)];
    if (word === 'on' || word === 'off') this.enabled = word === 'on';
    else if (word === 'nopass' || word === 'resetpass') this.clearPasswords(word === 'nopass');
    else if (word === 'sanitize-payload' || word === 'skip-sanitize-payload') this.payloadFlag = word;
    else if (word === 'clearselectors') this.selectors.length = 1;
    else if (word === 'reset') Object.assign(this, new User(this.name, this.settings, this.known));
    else if (/^[>#]/.test(word)) this.addPassword(word[0] === '>' ? hashOf(rest) : checkedHash(rest));
    else if (/^[<!]/.test(word)) this.removePassword(word[0] === '<' ? hashOf(rest) : checkedHash(rest));
    else if (word[0] === '(' && word.endsWith(')')) this.addSelector(rest.slice(0, -1));
    else if (word !== '') this.selectors[0].apply(rule, this.known);
  }

  /** A line of `ACL LIST`. */
  describe(): Bytes {
    const hashes = Array.from(this.passwordHashes, (hash) => `#${hash}`);
    const rules = this.selectors.map((selector, at) => (at === 0 ? selector.toRules() : `(${selector.toRules()})`));
    return ['user', this.name, ...this.flags, ...hashes, ...rules].join(' ');
  }

  private newSelector(): Selector {
    return new Selector(this.settings['acl-pubsub-default'] === 'allchannels');
  }

  private addSelector(text: Bytes): void {
    const rules = splitArguments(text);
    if (rules === undefined) throw new BadRule('Syntax error');
    const selector = this.newSelector();
    for (const rule of rules) selector.apply(rule, this.known);
    this.selectors.push(selector);
  }

  private clearPasswords(needsNone: boolean): void {
    this.passwordHashes.clear();
    this.needsNoPassword = needsNone;
  }

  private addPassword(hash: string): void {
    this.passwordHashes.add(hash);
    this.needsNoPassword = false;
  }

  private removePassword(hash: string): void {
    if (this.passwordHashes.delete(hash)) return;
    throw new BadRule('The password you are trying to remove from the user does not exist');
  }
}
