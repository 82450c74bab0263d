import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CLI_ARGS, keydojoCli } from '../repl/cli.ts';

test('replies go to standard output and hints to standard error, up to QUIT', () => {
  const { stdout, stderr, status } = keydojoCli('SET k v;\nGET k\nquit\nPING\n');
  expect([stdout, status]).toEqual(['OK\n"v;"\n', 0]);
  expect(stderr).toMatch(/^Hint: .*semicolon.*\n$/);
});

test('a BOM, CRLF, blank lines and a missing last line break change nothing, but a later U+FEFF is a mistake', () => {
  const { stdout, stderr } = keydojoCli('\ufeffSET k v\r\n\r\n\ufeffPING\r\nGET k');
  expect(stdout).toMatch(/^OK\n\(error\) ERR unknown command .*\n"v"\n$/);
  expect(stderr).toContain('U+FEFF');
});

test('a line that is not UTF-8 stops the run and is named', () => {
  const result = keydojoCli(Buffer.from('PING\nSET k caf\xe9\nPING\n', 'latin1'));
  expect(result).toEqual({ stdout: 'PONG\n', stderr: expect.stringContaining('Line 2 is not UTF-8'), status: 1 });
});

test('a blocking command skips ahead to its timeout, unless another client serves it first', () => {
  const { stdout, stderr } = keydojoCli('SET k v EX 9000\nBLPOP q 3600\nTTL k\nBLPOP q 5\n:client 2\nRPUSH q a\n');
  expect([stdout, stderr]).toEqual(['OK\n(nil)\n(integer) 5400\n(integer) 1\n1) "q"\n2) "a"\n', '']);
});

test('a client blocked for good lets no time pass, and is reported at the end', () => {
  const { stdout, stderr } = keydojoCli('SET k v EX 60\nBLPOP q 0\nPING\n:client 2\nTTL k\n');
  expect(stdout).toBe('OK\n(integer) 60\n');
  expect(stderr).toContain('Client 1 was still blocked');
});

test('an undo prints nothing twice, and a long reply is not cut', () => {
  const { stdout } = keydojoCli('INCR n\nINCR n\n:undo\nGET n\n:bulk 2000 RPUSH l {n}\nLRANGE l 0 -1\n');
  expect(stdout).toMatch(/^\(integer\) 1\n\(integer\) 2\n"1"\n {3}1\) "1"\n.*\n2000\) "2000"\n$/s);
});

test('a program that waits for each answer gets that of a blocking command', async () => {
  const child = spawn(process.execPath, CLI_ARGS);
  child.stdin.write('BLPOP q 3600\n');
  expect(String(await once(child.stdout, 'data'))).toBe('(nil)\n');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a reader that goes away ends the run quietly', async () => {
  const child = spawn(process.execPath, CLI_ARGS);
  const stderr = child.stderr.toArray();
  child.stdin.write('PING\n');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  child.stdin.write('PING\nPING\n');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await stderr).toEqual([]);
});

test('LANG chooses the language, and --lang overrides it', () => {
  expect(keydojoCli('GET\n', [], 'ko_KR.UTF-8').stderr).toBe('힌트: 사용법: GET key\n');
  expect(keydojoCli('GET\n', ['--lang', 'en'], 'ko_KR.UTF-8').stderr).toBe('Hint: Usage: GET key\n');
});

test('with several nodes, a pipe gets what :conf prints and the answer to WAIT, and gives up on a client that nothing will answer', () => {
  const input = ':conf\nSET k v\nWAIT 2 0\n:connect 7002\nGET k\n:connect 7001\nBLPOP q 0\nPING\n';
  const { stdout, stderr, status } = keydojoCli(input, ['--topology', 'replicated']);
  expect([stdout, status]).toEqual(['port 7001\nOK\n(integer) 2\n"v"\n', 0]);
  expect(stderr).toContain('Client 1 was still blocked');
});
