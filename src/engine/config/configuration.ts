import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { Accounts } from '../acl/accounts.ts';
import { IdleTimeout } from '../clients/idle-timeout.ts';
import { LatencyMonitor } from '../diagnostics/latency-monitor.ts';
import { Notifications } from '../pubsub/notifications.ts';
import type { Server } from '../server.ts';
import { defaultSettings, type Settings } from '../settings.ts';
import { ALIASES, FIXED, HIDDEN, type Rule, WITHOUT_EFFECT, WORKING } from './definitions.ts';

export interface Setting {
  readonly name: string;
  readonly alias: string | undefined;
  readonly support: 'working' | 'without effect' | 'fixed';
  readonly rule: Rule;
  readonly hidden: boolean;
  /** Absent for a working setting, whose default is in `Server.settings`. */
  readonly initial: string | undefined;
}

type Value = Settings[keyof Settings];

function define(name: string, support: Setting['support'], rule: Rule, initial?: string): Setting {
  return { name, alias: ALIASES[name], support, rule, hidden: HIDDEN.includes(name), initial };
}

/** Every setting of Redis 8.0, with how far the engine supports it. */
export const SETTINGS: readonly Setting[] = [
  ...Object.entries(WORKING).map(([name, rule]) => define(name, 'working', rule)),
  ...Object.entries(WITHOUT_EFFECT).map(([name, entry]) => define(name, 'without effect', ...entry)),
  ...Object.entries(FIXED).map(([name, entry]) => define(name, 'fixed', ...entry)),
];

/** By name and by alias. */
export const SETTINGS_BY_NAME: ReadonlyMap<string, Setting> = new Map(
  SETTINGS.flatMap((setting) => [[setting.name, setting] as const, [setting.alias ?? setting.name, setting] as const]),
);

export const findSetting = (name: Bytes): Setting | undefined => SETTINGS_BY_NAME.get(asciiLower(name));

/** Reads and writes one server's settings as text. */
export class Configuration {
  private readonly server: Server;
  private readonly texts = new Map<string, Bytes>();

  constructor(server: Server) {
    this.server = server;
    this.texts.set('port', String(server.port));
    this.texts.set('bind', server.bind);
  }

  read({ name, initial }: Setting): Bytes {
    const text = this.texts.get(name);
    if (initial !== undefined) return text ?? initial;
    const value = this.server.settings[name as keyof Settings];
    // The text is exact where a double is not.
    return text !== undefined && Number(text) === value ? text : toText(value);
  }

  isChanged(setting: Setting): boolean {
    return this.read(setting) !== (setting.initial ?? toText(defaultSettings()[setting.name as keyof Settings]));
  }

  /** The text must have passed the setting's rule. `given` is what the client sent. */
  write({ name, support }: Setting, text: Bytes, given: Bytes): void {
    const { server } = this;
    this.texts.set(name, text);
    if (support !== 'working') return;
    const previous = server.settings[name as keyof Settings];
    Object.assign(server.settings, { [name]: fromText(text, previous) });
    if (name === 'requirepass' && text !== previous) server.feature(Accounts).requirePassword(text);
    else if (name === 'maxmemory' || name === 'maxmemory-policy') server.eviction.settingsChanged();
    else if (name.includes('defrag')) server.memory.defragmenter.consider();
    else if (name === 'save') server.saving.plan();
    else if (name === 'appendonly' || name === 'appendfsync') server.saving.appendSettingsChanged();
    else if (/^(repl|min-replicas)-/.test(name)) server.replication?.settingsChanged();
    else if (name === 'timeout') server.feature(IdleTimeout).restart();
    else if (name === 'latency-monitor-threshold') server.observe(server.feature(LatencyMonitor), text !== '0');
    // Beside `A`, Redis acts on `n` but does not show it.
    else if (name === 'notify-keyspace-events') server.feature(Notifications).want(given);
  }
}

function toText(value: Value): Bytes {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value);
  return Object.entries(value)
    .map(([name, { hard, soft, softSeconds }]) => `${name} ${hard} ${soft} ${softSeconds}`)
    .join(' ');
}

function fromText(text: Bytes, like: Value): unknown {
  if (typeof like === 'string') return text;
  if (typeof like === 'boolean') return text === 'yes';
  if (typeof like === 'number') return Number(text);
  return Object.fromEntries(
    Array.from(text.matchAll(/(\w+) (\d+) (\d+) (\d+)/g), ([, name, hard, soft, seconds]) => [
      name,
      { hard: Number(hard), soft: Number(soft), softSeconds: Number(seconds) },
    ]),
  );
}
