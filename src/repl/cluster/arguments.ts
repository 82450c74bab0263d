import type { Localized } from '../../catalog/localized.ts';
import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import { isLocalHost } from '../line.ts';
import { MESSAGES } from '../messages.ts';
import { needsNumber, unrecognized } from '../shell/options.ts';
import { Exit, type Tools } from './steps.ts';

const WHOLE = /^\d{1,9}$/;
const NUMBER = /^\d{1,9}(\.\d*)?$/;
const WORD = /^/;

/** The options, without `--cluster-`, and the shape of the value that each takes. */
const OPTIONS = {
  replicas: WHOLE,
  slots: WHOLE,
  timeout: WHOLE,
  pipeline: /^[1-9]\d{0,4}$/,
  threshold: NUMBER,
  from: WORD,
  to: WORD,
  'master-id': WORD,
  weight: WORD,
  yes: undefined,
  replace: undefined,
  simulate: undefined,
  slave: undefined,
  'use-empty-masters': undefined,
  'search-multiple-owners': undefined,
  'fix-with-unreachable-masters': undefined,
  'only-masters': undefined,
  'only-replicas': undefined,
};

type Option = keyof typeof OPTIONS;

/** One run of a subcommand. */
export interface Task extends Tools {
  readonly operands: readonly Bytes[];
  /** A switch has the value ''. Weights are joined by spaces. */
  readonly options: ReadonlyMap<Option, Bytes>;
}

export function refusal({ out }: Tools, reason: Localized | string): Exit {
  out.complain(reason);
  return new Exit();
}

/** The first operand is the subcommand's name. */
export function readTask(words: readonly Bytes[], tools: Tools): Task {
  const operands: Bytes[] = [];
  const options = new Map<Option, Bytes>();
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    if (word === '--cluster') continue;
    if (!word.startsWith('-')) {
      operands.push(word);
      continue;
    }
    const name = word.replace(/^--cluster-/, '') as Option;
    if (!Object.hasOwn(OPTIONS, name)) throw refusal(tools, unrecognized(word));
    const shape = OPTIONS[name];
    let value = shape === undefined ? '' : words[++at];
    if (value === undefined) throw refusal(tools, unrecognized(word));
    if (shape?.test(value) === false) throw refusal(tools, needsNumber(word));
    while (name === 'weight' && /^\w+=/.test(words[at + 1] ?? '')) value += ` ${words[++at]}`;
    options.set(name, name === 'weight' && options.has(name) ? `${options.get(name)} ${value}` : value);
  }
  return { ...tools, operands, options };
}

const BAD_ADDRESS =
  '[ERR] Invalid arguments: you need to pass either a valid address (ie. 120.0.0.1:7000) or space separated IP and port (ie. 120.0.0.1 7000)';

export function portOf(address: Bytes, task: Task, complaint = BAD_ADDRESS): number {
  const [, host, port] = /^(.*):(\d{1,5})(@\d+)?$/.exec(address) ?? [];
  if (host === undefined) throw refusal(task, bytesToText(complaint));
  if (!isLocalHost(host)) throw refusal(task, MESSAGES.badAddress);
  return Number(port);
}

/** For a subcommand whose only operands are `host:port`, or `host port`. */
export function entryPort(task: Task): number {
  return portOf(task.operands.length > 2 ? '' : task.operands.join(':'), task);
}
