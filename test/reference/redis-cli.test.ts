import { expect, test } from 'vitest';
import { keydojoCli, pipeThrough } from '../repl/cli.ts';
import { CORRECT, MISTAKES } from '../repl/typed-lines.ts';
import { RealRedis } from '../support/real-redis.ts';

const lines = (text: string) => text.trim().split(/\n */);

/** HELLO tells which connection, release and modules these are. All its other lines must match. */
function maskHello(stdout: string) {
  return stdout
    .replace(/^( 3\) "version"\n 4\) |2# "version" => ).*$/gm, '$1*')
    .replace(/^( 7\) "id"\n 8\) |4# "id" => ).*$/gm, '$1*')
    .replace(/^(13\) "modules"\n14\) |7# "modules" => ).*(\n {3,}.*)*$/gm, '$1*');
}

async function expectSameOutput(script: string[]) {
  const input = `${script.join('\n')}\n`;
  const redis = await RealRedis.start();
  try {
    const real = pipeThrough('redis-cli', ['-h', '127.0.0.1', '-p', String(redis.port), '--no-raw'], input);
    expect([real.status, real.stdout === '']).toEqual([0, false]);
    expect(maskHello(keydojoCli(input).stdout)).toBe(maskHello(real.stdout));
  } finally {
    await redis.stop();
  }
}

test('mistyped, pasted and correct lines print and store the same', async () => {
  const readBack = ['GET k', 'GET u', 'LRANGE l 0 -1', 'HGETALL h', 'DBSIZE', 'FLUSHALL'];
  const typed = [...MISTAKES.map(([line]) => line), ...CORRECT];
  await expectSameOutput(typed.flatMap((line) => [line, ...readBack]));
});

test('mistakes that span several lines print the same', async () => {
  await expectSameOutput([
    ...['SET k \\', 'v', 'GET k', 'KEYS *;', 'FLUSHALL', 'SET k\u200b v', 'GET k', 'KEYS *', 'FLUSHALL'],
    ...['SET 이름 "한 글"', 'GET 이름', 'STRLEN 이름', 'KEYS *', '3 INCR n'],
    ...['MULTI', 'SET k "oops', 'INCR n', 'EXEC', 'SET\tk\tv', `SET k ${'x'.repeat(5000)}`, 'GET k'],
  ]);
});

test('lines that the client itself reads print the same', async () => {
  await expectSameOutput([
    ...['+2 PING', ' 02 PING', '-1 PING', '"" PING', '2x PING', '2 2 PING', '2 nosuch', 'clear', 'clear x', 'restart'],
    ...['connect a', '?x', '"\\xff\\x1b[2J" x', 'PING\r', '  ', 'exit now', 'PING'],
  ]);
});

const SHAPES = lines(String.raw`
  SET k "\x00\x07\b\t\n\r\x1b\x7f\xff\\ \" '"
  MGET k none
  SET n 9223372036854775806
  INCR n
  INCR n
  TYPE k
  RPUSH l 1 2 3 4 5 6 7 8 9 10 11
  LRANGE l 0 -1
  LRANGE none 0 -1
  LMPOP 1 l LEFT COUNT 10
  BLPOP none 0.01
  HSET h a 1 b 2
  HGETALL h
  HGETALL none
  SADD s 1 2 3 4 5 6 7 8 9 10
  SMEMBERS s
  SMEMBERS none
  ZADD z 1.5 a inf b
  ZRANGE z 0 -1 WITHSCORES
  ZSCORE z a
  XADD x 1-1 f v
  XADD x 1-2 f v g w
  XRANGE x - +
  XREAD STREAMS x 0
  XREAD COUNT 1 STREAMS x 0
  MSET a ohmytext b mynewtext
  LCS a b IDX
  MULTI
  GET a
  LPOP a
  HGETALL h
  LRANGE none 0 -1
  PING
  EXEC
  MULTI
  EXEC
  EVAL "return {1, {2, {3, {}}}, {ok='fine'}, {err='ERR no'}, false}" 0
  EVAL "return {map={a={{1}}}}" 0
  EVAL "return {map={a={map={b={1,2}}}}}" 0
  EVAL "return {verbatim_string={format='txt', string='a\\nb'}}" 0
  EVAL "redis.setresp(3) return {true, false, {double=2.5}}" 0
  INFO cluster
  INFO nosuch
  CLIENT LIST nosuch
  MULTI
  INFO cluster
  EXEC
  UNSUBSCRIBE a b
  SUBSCRIBE a b
  PSUBSCRIBE c*
  PING
  RESET
  PING
`);

test.each([2, 3])('replies of every shape print the same in RESP%i', async (protocol) => {
  await expectSameOutput([`HELLO ${protocol}`, ...SHAPES]);
});

test('a killed connection costs one command, and comes back in the same database', async () => {
  await expectSameOutput(['SELECT 2', 'SET k v', 'CLIENT KILL SKIPME no', 'GET k', 'GET k']);
});
