import { describe, expect, test } from 'vitest';
import { Client } from './client.ts';

describe('the prompt', () => {
  test('shows the database and an open transaction', async () => {
    const outputs = await new Client().enter(
      'SELECT 2',
      'SELECT 99',
      'MULTI',
      'SELECT 3',
      'EXEC',
      'MULTI',
      'RESET',
      '',
    );
    const prompts = outputs.flatMap((output) => (output.kind === 'echo' ? [output.prompt.slice(14)] : []));
    expect(prompts).toEqual(['> ', '[2]> ', '[2]> ', '[2](TX)> ', '[2](TX)> ', '[3]> ', '[3](TX)> ', '> ']);
  });

  test('leaves a transaction that Redis aborted', async () => {
    const client = new Client();
    await client.enter('MULTI', 'nosuch', 'EXEC');
    expect(client.session.prompt).toBe('127.0.0.1:6379> ');
  });
});

describe('a blocked client', () => {
  test('takes in later lines only once it is answered', async () => {
    const client = new Client();
    expect(await client.enter('BLPOP jobs 0', 'PING')).toMatchObject([{ kind: 'echo', line: 'BLPOP jobs 0' }]);
    expect(client.session.state).toBe('waiting');
    await client.engine.connect().run('RPUSH jobs a');
    expect(await client.replies()).toEqual(['1) "jobs"\n2) "a"', 'PONG']);
    expect(client.exchanges[0]).toMatchObject({ args: ['BLPOP', 'jobs', '0'], reply: ['jobs', 'a'], sentUs: 0 });
    expect(client.exchanges[0]!.answeredUs).toBeGreaterThanOrEqual(1e6);
  });

  test('is cancelled with its queued lines, and stays in its database', async () => {
    const client = new Client();
    await client.enter('SELECT 2', 'SET k here', 'BLPOP jobs 0', 'DEL k');
    client.session.cancel();
    expect([client.session.state, client.session.db]).toEqual(['ready', 2]);
    expect(await client.replies('RPUSH jobs a', 'LLEN jobs', 'GET k')).toEqual([
      '(integer) 1',
      '(integer) 1',
      '"here"',
    ]);
  });
});

describe('a lost connection', () => {
  test('costs one command, and the next one connects again in the same database', async () => {
    const client = new Client();
    await client.enter('SELECT 2', 'SET k here', 'MULTI');
    await client.engine.connect().run('CLIENT KILL TYPE normal');
    expect(await client.notes('GET k')).toEqual([expect.stringContaining('Error: Server closed the connection')]);
    expect(client.session.prompt).toBe('not connected> ');
    expect(await client.replies('GET k')).toEqual(['"here"']);
    expect(client.session.prompt).toBe('127.0.0.1:6379[2]> ');
  });

  test('is told apart from a port where nothing listens', async () => {
    const client = new Client();
    client.session.connect(7000);
    const refused = 'Could not connect to Redis at 127.0.0.1:7000: Connection refused';
    const hint = expect.stringContaining('Nothing listens on that port');
    expect(await client.notes('PING', 'PING')).toEqual([refused, hint, refused, hint]);
    expect(await client.replies('CONNECT localhost 6379', 'PING')).toEqual(['PONG']);
  });
});

describe('subscribing and monitoring', () => {
  test.each([2, 3])('messages arrive in RESP%i until the last channel is left', async (protocol) => {
    const client = new Client();
    await client.enter(`HELLO ${protocol}`);
    expect(await client.replies('SUBSCRIBE a b')).toHaveLength(2);
    expect(client.session.prompt).toBe('127.0.0.1:6379(subscribed mode)> ');
    await client.engine.connect().run('PUBLISH a hi');
    expect(await client.replies()).toEqual(['1) "message"\n2) "a"\n3) "hi"']);
    expect(await client.replies('UNSUBSCRIBE', 'PING')).toEqual([expect.anything(), expect.anything(), 'PONG']);
    expect(client.session.state).toBe('ready');
  });

  test('a list that looks like a message is an ordinary reply', async () => {
    const replies = await new Client().replies('RPUSH l message a b', 'LRANGE l 0 -1', 'PING');
    expect(replies.at(-1)).toBe('PONG');
  });

  test('a monitor prints what others run, and takes no lines', async () => {
    const client = new Client();
    expect(await client.replies('MONITOR', 'PING')).toEqual(['OK']);
    await client.engine.connect().run('SET k v');
    expect(await client.replies()).toEqual([expect.stringMatching(/^\d+\.\d+ \[0 .*\] "SET" "k" "v"$/)]);
    client.session.cancel();
    expect(await client.replies('ECHO back')).toEqual(['"back"']);
  });
});

describe('the repeat prefix', () => {
  test('sends the command that many times, and says so', async () => {
    const client = new Client();
    expect(await client.notes('3 INCR n')).toEqual([expect.stringContaining('3 times')]);
    expect(client.exchanges.map(({ reply }) => reply)).toEqual([1, 2, 3]);
  });

  test('sends nothing above its limit', async () => {
    const client = new Client();
    expect(await client.notes('10001 INCR n')).toEqual([expect.stringContaining('at most 10,000')]);
    expect(client.exchanges).toEqual([]);
  });
});

describe('lines that the client answers itself', () => {
  test('HELP describes a command, a subcommand and a group, in order with other lines', async () => {
    const client = new Client();
    const outputs = await client.enter('HELP del', 'PING');
    expect(outputs.map(({ kind }) => kind)).toEqual(['echo', 'note', 'echo', 'reply']);
    expect(outputs[1]).toMatchObject({
      text: { en: expect.stringMatching(/^DEL key \[key \.\.\.\]\n {2}Removes keys/) },
    });
    const [set, config, group, overview] = await client.notes(
      'help config set',
      '? config',
      'HELP @sorted_set',
      'help',
    );
    expect(set).toMatch(/^CONFIG SET parameter value/);
    expect(config).toContain('CONFIG RESETSTAT');
    expect(group).toContain('ZSCORE key member');
    expect(overview).toContain('@hash');
  });

  test('CLEAR and QUIT never reach the server', async () => {
    const client = new Client();
    expect(await client.enter('clear', 'QUIT')).toMatchObject([{ clears: true }, { kind: 'echo' }, { kind: 'note' }]);
    expect(client.exchanges).toEqual([]);
  });
});
