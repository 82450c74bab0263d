import type { Localized } from '../../catalog/localized.ts';
import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import type { Settings } from '../client.ts';
import { isLocalHost } from '../line.ts';
import { MESSAGES, untranslated } from '../messages.ts';

const ANYTHING = /^/;
const VALUE_SHAPES = new Map([
  ['-h', ANYTHING],
  ['-p', /^\d{1,5}$/],
  ['-n', /^\d{1,9}$/],
  ['-a', ANYTHING],
  ['--user', ANYTHING],
]);
const SWITCHES = ['-c', '-3', '--no-raw', '--no-auth-warning'];
/** A mode's flags whose value may look like one of the flags above. */
const OTHERS_WITH_VALUE = ['--pattern'];

export interface CommandLine {
  readonly settings: Settings;
  /** Whether any flag said how to connect. */
  readonly connects: boolean;
  /** A command, or a mode and its flags. */
  readonly rest: readonly Bytes[];
}

/** Takes the connection flags out of redis-cli's arguments. As in redis-cli, flags end where a command begins. */
export function readCommandLine(words: readonly Bytes[], defaultPort: number): CommandLine | Localized {
  const flags = new Map<string, Bytes>();
  const rest: Bytes[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    const flag = word === '--pass' ? '-a' : word;
    const shape = VALUE_SHAPES.get(flag);
    if (rest.length > 0 && (!rest[0]!.startsWith('-') || OTHERS_WITH_VALUE.includes(rest.at(-1)!))) rest.push(word);
    else if (SWITCHES.includes(flag)) flags.set(flag, '');
    else if (shape === undefined) rest.push(word);
    else if (++at === words.length) return unrecognized(word);
    else if (!shape.test(words[at]!)) return needsNumber(flag);
    else flags.set(flag, words[at]!);
  }
  if (!isLocalHost(flags.get('-h') ?? 'localhost')) return MESSAGES.badAddress;
  const [user, password] = [flags.get('--user'), flags.get('-a')];
  const settings = {
    port: Number(flags.get('-p') ?? defaultPort),
    cluster: flags.has('-c'),
    db: Number(flags.get('-n') ?? 0),
    resp3: flags.has('-3'),
    ...(password === undefined ? {} : { credentials: user === undefined ? [password] : [user, password] }),
  };
  return { settings, connects: flags.size > 0, rest };
}

export function unrecognized(flag: Bytes): Localized {
  return untranslated(`Unrecognized option or bad number of args for: '${bytesToText(flag.slice(0, 40))}'`);
}

export function notSimulated(flag: Bytes): Localized {
  const [word, known] = [bytesToText(flag.slice(0, 40)), [...VALUE_SHAPES.keys(), ...SWITCHES].join(', ')];
  return {
    en: `"${word}" is not simulated. redis-cli takes ${known} here, then a command, --cluster, or a mode such as --scan.`,
    ko: `시뮬레이션하지 않는 인자입니다: "${word}". 여기서는 ${known} 뒤에 명령, --cluster, 또는 --scan 같은 모드를 쓸 수 있습니다.`,
  };
}

export function needsNumber(flag: string): Localized {
  return { en: `${flag} needs a number.`, ko: `${flag} 뒤에는 숫자가 필요합니다.` };
}
