import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { plainReply } from '../../src/resp/reply.ts';
import { FAMILIES } from '../families/index.ts';
import { DurableEngine, infoFields } from '../support/durable.ts';
import { words } from '../support/peer.ts';
import { freePort, RedisHost, TcpConnection } from '../support/real-redis.ts';
import { generateSequence } from '../support/sequences.ts';

/** Real Redis in a folder that outlives it. */
class DurableRedis {
  client!: TcpConnection;
  private readonly host = new RedisHost();

  constructor() {
    onTestFinished(async () => {
      this.client?.socket.destroy();
      await this.host.remove();
    });
  }

  get output() {
    return this.host.output;
  }

  async restart(conf?: string) {
    this.client?.socket.destroy();
    await this.host.kill();
    if (conf !== undefined) this.host.writeConf(conf);
    const port = await freePort();
    if (await this.host.start(['redis.conf', '--port', `${port}`])) this.client = new TcpConnection(port);
  }

  async run(command: string | string[]) {
    this.client.send(typeof command === 'string' ? words(command) : command);
    return plainReply((await this.client.receive()).reply);
  }
}

async function startBoth(conf: string) {
  const real = new DurableRedis();
  await real.restart(conf);
  return { real, ours: await DurableEngine.start(conf) };
}

const MEASURED = /cow|_time|current_(fork|save)|aof_(current|base)_size|bio_fsync/;
const exactFields = (info: unknown) =>
  Object.entries(infoFields(info)).map(([name, value]) => (MEASURED.test(name) ? name : `${name}:${value}`));

const SLOW_CHILD = 'CONFIG SET rdb-key-save-delay 150000';

/** `:restart` kills first, and may bring a new conf. `:settle` lets children finish. */
const STORIES: Record<string, [conf: string, ...steps: string[]]> = {
  'a shutdown saves and a kill does not': [
    '',
    'CONFIG GET save',
    'SET a 1',
    'SHUTDOWN',
    ':restart',
    'SET b 2',
    ':restart',
    'MGET a b',
    'INFO',
  ],
  'SHUTDOWN follows its options': [
    'save ""',
    'SHUTDOWN ABORT',
    'SHUTDOWN SAVE NOSAVE',
    'SHUTDOWN ABORT NOW',
    'SHUTDOWN x',
    'SET a 1',
    'SHUTDOWN SAVE',
    ':restart',
    'SET b 1',
    'SHUTDOWN',
    ':restart',
    'MGET a b',
  ],
  'FLUSHALL saves only with save rules': [
    'save ""',
    'SET a 1',
    'SAVE',
    'FLUSHALL',
    'INFO',
    ':restart hz 10',
    'GET a',
    'FLUSHALL',
    'INFO',
    ':restart',
    'GET a',
  ],
  'appendonly yes with no AOF starts empty': [
    '',
    'SET a 1',
    'SAVE',
    ':restart appendonly yes',
    'DBSIZE',
    'INFO',
    'SHUTDOWN',
    ':restart appendonly no',
    'DBSIZE',
  ],
  'an AOF switched on at run time holds the earlier data': [
    '',
    'SET a 1',
    'WAITAOF 1 0 0',
    'CONFIG SET appendonly yes',
    'WAITAOF 1 0 0',
    'SET b 2',
    ':settle',
    'INFO',
    'CONFIG REWRITE',
    ':restart',
    'MGET a b',
    'INFO',
  ],
  'an AOF that the conf does not name is ignored': [
    'save ""',
    'CONFIG SET appendonly yes',
    'SET a 1',
    ':settle',
    ':restart',
    'GET a',
  ],
  'children take turns': [
    '',
    'SET a 1',
    SLOW_CHILD,
    'BGSAVE',
    'BGSAVE',
    'BGSAVE SCHEDULE',
    'SAVE',
    'BGSAVE x',
    'BGREWRITEAOF',
    'INFO',
    ':settle',
    'BGREWRITEAOF',
    'BGREWRITEAOF',
    'BGSAVE',
    'BGSAVE SCHEDULE',
    'INFO',
    ':settle',
    'INFO',
  ],
  'a transaction schedules its forks': ['', 'MULTI', 'BGSAVE', 'BGREWRITEAOF', 'EXEC', ':settle', 'INFO'],
  'loading chooses encodings afresh': [
    '',
    `HSET h a 1 b ${'x'.repeat(99)}`,
    'HDEL h b',
    'SADD s 1 x',
    'SREM s x',
    'APPEND n 1',
    'APPEND n 2',
    'SET t 1 PX 200',
    'SAVE',
    ':settle',
    ':restart',
    'OBJECT ENCODING h',
    'OBJECT ENCODING n',
    'INFO',
  ],
  'loading a shrunken sorted set loses the sign of a zero': [
    '',
    `ZADD z 1 ${'x'.repeat(99)}`,
    'ZADD z -0 a',
    'ZPOPMAX z',
    'ZSCORE z a',
    'SAVE',
    ':restart',
    'ZSCORE z a',
  ],
  'commands are renamed and users declared': [
    'rename-command KEYS ""\nrename-command config cfg\nuser app on >pw ~a* +get',
    'KEYS *',
    'CONFIG GET hz',
    'CFG GET hz',
    'cfg nope',
    `EVAL "return redis.pcall('keys','*')" 0`,
    'ACL LIST',
    'AUTH app pw',
    'GET b',
  ],
};

test.each(Object.entries(STORIES))('as in real Redis, %s', async (_name, [conf, ...steps]) => {
  const { real, ours } = await startBoth(conf);
  for (const step of steps) {
    if (step === ':settle') await Promise.all([sleep(900), ours.sleep(900)]);
    else if (step.startsWith(':restart')) {
      const next = step.slice(':restart '.length) || undefined;
      await Promise.all([real.restart(next), ours.restart(next)]);
    } else if (/^SHUTDOWN( SAVE)?$/.test(step)) {
      real.client.send(words(step));
      await once(real.client.socket, 'close');
      await expect(ours.run(step)).rejects.toThrow('no reply');
    } else if (step === 'INFO') {
      expect(exactFields(await ours.run('INFO persistence'))).toEqual(exactFields(await real.run('INFO persistence')));
    } else expect(await ours.run(step), step).toEqual(await real.run(step));
  }
});

test.each([
  ...['foo bar', 'foo', 'maxmemory lots', 'maxmemory', 'maxmemory 1 2', 'save 1', 'appendonly "yes', 'databases 0'],
  ...['appendonly yes # why', 'appendfsync some', 'dbfilename a/b', 'appendfilename ""', 'appenddirname a/b'],
  ...['rename-command nope x', 'rename-command get set', 'rename-command get', 'daemonize perhaps', 'io-threads 0'],
  ...['user a on bad', 'user a on +nope', 'user a on\nuser a off', 'user a (~x'],
])('a redis.conf with "%s" fails in the words of real Redis', async (line) => {
  const { real, ours } = await startBoth(`# first\n\n${line}`);
  const lines = real.output.trimEnd().split('\n');
  expect(ours.failure).toEqual(lines.slice(-ours.failure!.length).map((each) => each.replace(/^\d+:M .*? # /, '')));
});

test('the log of a start, a save, a rewrite and a shutdown has the lines of real Redis', async () => {
  const { real, ours } = await startBoth('appendonly yes');
  for (const step of ['SET a 1', 'BGSAVE', 'BGREWRITEAOF'])
    await Promise.all([real.run(step), ours.run(step)]).then(() => Promise.all([sleep(400), ours.sleep(400)]));
  real.client.send(['SHUTDOWN']);
  ours.client.send(['SHUTDOWN']);
  await Promise.all([sleep(400), ours.sleep(400)]);
  const ofTheMachine = /overcommit|monotonic|THP|Transparent|open files|file descriptors|backlog|^$/;
  const shape = (lines: string[]) =>
    lines
      .filter((line) => !ofTheMachine.test(line))
      .map((line) => line.replace(/^\d+:\w .*?\.\d{3} /, '').replace(/\d+/g, 'N'));
  expect(shape(ours.disk.journal)).toEqual(shape(real.output.split('\n')));
});

test('every generated command counts as many changes as in real Redis', async () => {
  const { real, ours } = await startBoth('save ""');
  const { server: _server, transactions: _transactions, ...families } = FAMILIES;
  const differences = new Map<string, string>();
  let [offset, queued] = [0, [] as string[]];
  for (const args of generateSequence(Object.values(families), Number(process.env.SEED ?? 1), 6000)) {
    await Promise.all([real.run(args), ours.client.run(args)]);
    queued.push(args.join(' '));
    if (ours.server.clients.values().next().value!.transaction) continue;
    const theirs = Number(infoFields(await real.run('INFO persistence')).rdb_changes_since_last_save);
    const gap = ours.server.saving.changes - theirs - offset;
    if (gap !== 0) differences.set(`${args[0]} ${Math.sign(gap)}`, `${gap}: ${queued.join('; ').slice(0, 200)}`);
    [offset, queued] = [offset + gap, []];
  }
  expect([...differences.values()]).toEqual([]);
}, 60_000);
