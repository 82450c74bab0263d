// The program inside the virtual machine. `src/cli/bundle-guest.ts` bundles it, with ioredis, into one script.

import './globals.ts';
import { Buffer } from 'buffer';
import { EventEmitter } from 'events';
import * as ioredis from 'ioredis';
import type { ToGuest } from '../messages.ts';
import { shortenReadyCheck, traceCommands, watchCommands } from './commands.ts';
import { answerQuery, db } from './database.ts';
import { guarded, state, takeOutbox, tell, thrown } from './host.ts';
import * as crypto from './node/crypto.ts';
import { sockets } from './node/net.ts';
import { once, promisify, timerPromises } from './node/promises.ts';
import { toPortable } from './portable.ts';
import { seedRandom } from './random.ts';
import { reportUnhandled, watchRejection } from './rejections.ts';
import { fireTimer } from './timers.ts';

type Exports = Record<string, unknown>;
type Module = (exports: Exports, require: (name: string) => unknown, watch: typeof watchRejection) => Promise<void>;

const { parse } = JSON;
const MODULES: Readonly<Record<string, unknown>> = {
  ioredis: { ...ioredis, default: ioredis.Redis, __esModule: true },
  './db': { db },
  crypto,
  buffer: { Buffer },
  events: Object.assign(EventEmitter, { once }),
  'timers/promises': timerPromises,
  util: { promisify },
  perf_hooks: { performance: Reflect.get(globalThis, 'performance') },
};
const exported: Exports = {};

function require(name: string): unknown {
  const plain = name.replace(/^node:|\.[jt]s$/g, '');
  if (Object.hasOwn(MODULES, plain)) return MODULES[plain];
  throw new Error(
    `Cannot import '${name}'. There are: 'ioredis', './db', and Node's buffer, crypto, events, perf_hooks, timers/promises and util.`,
  );
}

function start(module: Module): void {
  state.startedMs = state.unixMs;
  if (state.traced) traceCommands();
  module(exported, require, watchRejection).then(
    () => tell(['started', Object.keys(exported).filter((name) => typeof exported[name] === 'function')]),
    (error) => tell(['crashed', thrown(error)]),
  );
}

async function call(id: number, name: string, args: readonly unknown[]): Promise<void> {
  // No `catch` sees an endless loop being stopped, but the async function around it rejects.
  const invoke = async (): Promise<unknown> => (exported[name] as (...args: unknown[]) => unknown)(...args);
  try {
    tell(['returned', id, toPortable(await invoke())]);
  } catch (error) {
    tell(['threw', id, thrown(error)]);
  }
}

function handle(message: ToGuest, attachment: unknown): unknown {
  switch (message[0]) {
    case 'start':
      seedRandom(message[1]);
      state.traced = message[2];
      return start(attachment as Module);
    case 'call':
      return call(message[1], message[2], message[3]);
    case 'timer':
      return fireTimer(message[1]);
    case 'connected':
      return sockets.get(message[1])?.opened();
    case 'refused':
      return sockets.get(message[1])?.refused();
    case 'closed':
      return sockets.get(message[1])?.destroy();
    case 'data':
      return sockets.get(message[1])?.emit('data', Buffer.from(attachment as ArrayBuffer));
    case 'answer':
      return answerQuery(message[1]);
  }
}

function deliver(json: string, attachment: unknown): void {
  const [unixMs, message] = parse(json) as [number, ToGuest];
  state.unixMs = unixMs;
  guarded(() => handle(message, attachment));
}

function endTurn(): string {
  reportUnhandled();
  return takeOutbox();
}

watchCommands();
shortenReadyCheck();
// The host takes these and deletes the property before any of the learner's code runs.
Object.assign(globalThis, { bridge: { deliver, takeOutbox: endTurn } });
