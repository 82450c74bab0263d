import { describe, expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { plainReply } from '../../src/resp/reply.ts';
import type { EngineConnection } from '../support/engine.ts';
import { type Node, Nodes, pair } from '../support/nodes.ts';

const LIBRARY =
  "#!lua name=lib\nredis.register_function{function_name='f',callback=function() return 7 end,flags={'no-writes'}}";
const READONLY = "READONLY You can't write against a read only replica.";
const SHORT_TIMEOUT = 'repl-timeout 3\nrepl-ping-replica-period 1';

const next = async (connection: EngineConnection) => plainReply((await connection.receive()).reply);
const fill = (node: Node, count: number, bytes: number) =>
  node.run(['MSET', ...Array.from({ length: count }, (_, at) => [`key:${at}`, 'x'.repeat(bytes)]).flat()]);

describe('a full sync', () => {
  test.each(['', 'repl-rdb-channel no', 'repl-diskless-sync no'])(
    'replaces keys and functions, and loses no write made during it (%s)',
    async (route) => {
      const nodes = new Nodes();
      const master = await nodes.start(`${route}\nrdb-key-save-delay 500000`);
      const replica = await nodes.start();
      await master.run('SELECT 3', 'SET n 1', ['FUNCTION', 'LOAD', LIBRARY]);
      await replica.run('SET own 1', ['FUNCTION', 'LOAD', LIBRARY.replace('lib', 'old').replace("'f'", "'g'")]);
      await replica.run('REPLICAOF 127.0.0.1 7001');
      await nodes.sleep(100);
      await master.run('INCR n');
      expect(await replica.run('GET own')).toBe('1');
      await nodes.sleep(500);
      expect(await replica.run('GET own')).toBeNull();
      expect(await replica.run('SELECT 3', 'GET n')).toBe('2');
      expect(await replica.run('FCALL f 0')).toBe(7);
      expect(await replica.run('FCALL g 0')).toBe('ERR Function not found');
      expect(await master.syncs()).toEqual([1, 0, 1]);
    },
  );

  test('waits for repl-diskless-sync-delay, and serves all who came meanwhile from one fork', async () => {
    const { nodes, master, replica } = await pair('repl-diskless-sync-delay 5');
    await nodes.sleep(3000);
    const late = await nodes.replicaOf(master);
    expect((await master.info()).slave0).toBe('ip=127.0.0.1,port=7002,state=wait_bgsave,offset=0,lag=0');
    expect(await replica.run('ROLE')).toEqual(['slave', '127.0.0.1', 7001, 'handshake', -1]);
    await nodes.sleep(2000);
    for (const node of [replica, late])
      expect(await node.run('ROLE')).toEqual(['slave', '127.0.0.1', 7001, 'connected', 0]);
    expect((await master.info('stats')).total_forks).toBe('1');
  });

  test('answers LOADING while it loads, and then writes the AOF anew', async () => {
    const nodes = new Nodes();
    const master = await nodes.start('rdbcompression no');
    const replica = await nodes.start('appendonly yes');
    await fill(master, 10, 200_000);
    await replica.run('SET own 1', 'REPLICAOF 127.0.0.1 7001');
    const answers = new Set();
    for (let tries = 0; tries < 200; tries++) answers.add(await replica.run('DBSIZE'));
    expect([...answers]).toEqual([1, 'LOADING Redis is loading the dataset in memory', 10]);
    await master.run('SET later 1');
    await nodes.sleep(100);
    await replica.restart();
    await nodes.sleep(100);
    expect([await replica.run('DBSIZE'), await replica.run('EXISTS own')]).toEqual([11, 0]);
  });

  test('from a master that restarted empty wipes the replica', async () => {
    const { nodes, master, replica } = await pair();
    await master.run('SET k v', 'WAIT 1 0');
    await master.restart();
    await nodes.sleep(1100);
    expect(await replica.run('DBSIZE')).toBe(0);
  });

  test('that FLUSHALL interrupts is tried again', async () => {
    const nodes = new Nodes();
    const master = await nodes.start('rdb-key-save-delay 500000');
    await master.run('SET k v');
    const replica = await nodes.replicaOf(master);
    await master.run('FLUSHALL', 'SET other v');
    await nodes.sleep(2000);
    expect(await replica.run('KEYS *')).toEqual(['other']);
  });

  test('that would not fit the memory of all nodes is refused, and the old data stays', async () => {
    const nodes = new Nodes(1, new MemoryBudget(3 * 2 ** 20));
    const master = await nodes.start();
    const replica = await nodes.start();
    await fill(master, 20, 100_000);
    await replica.run('SET own 1', 'REPLICAOF 127.0.0.1 7001');
    await nodes.sleep(10_000);
    expect(await replica.run('KEYS *')).toEqual(['own']);
    expect(replica.log).toContain('Keydojo limit: all data together');
    expect((await master.syncs())[0]).toBe(1);
  });

  test('needs masterauth, and then passes whatever the replica’s own users may not do', async () => {
    const { nodes, master, replica } = await pair(
      'requirepass secret\nuser copier on >word +psync +replconf +ping',
      'user default on nopass ~* +@all -@write',
    );
    expect(replica.log).toContain('MASTER aborted replication with an error: NOAUTH');
    await replica.run('CONFIG SET masteruser copier masterauth wrong');
    await nodes.sleep(1000);
    expect(replica.log).toContain('Unable to AUTH to MASTER: -WRONGPASS');
    await replica.run('CONFIG SET masterauth word');
    await nodes.sleep(1000);
    await master.run('AUTH secret', 'MULTI', 'SET a 1', 'SET b 2', 'EXEC', 'WAIT 1 0');
    expect(await replica.run('MGET a b')).toEqual(['1', '2']);
  });

  test('from a host outside the world never begins', async () => {
    const { nodes, master, replica } = await pair();
    await replica.run('REPLICAOF elsewhere.invalid 7001');
    await nodes.sleep(3000);
    expect(await replica.info()).toMatchObject({ master_host: 'elsewhere.invalid', master_link_status: 'down' });
    expect((await master.info()).connected_slaves).toBe('0');
  });
});

describe('a replica resumes', () => {
  test('from the backlog, in the database that was selected, unless it has missed too much', async () => {
    const { nodes, master, replica } = await pair(`${SHORT_TIMEOUT}\nrepl-backlog-size 16kb`, SHORT_TIMEOUT);
    await master.run('SELECT 2', 'SET n 1', 'WAIT 1 0');
    const missWhileCutOff = async (write: () => Promise<unknown>) => {
      nodes.cut(master, replica);
      await nodes.sleep(5000);
      expect((await master.info()).connected_slaves).toBe('0');
      expect((await replica.info()).master_link_status).toBe('down');
      await write();
      await nodes.heal();
      return master.syncs();
    };
    expect(await missWhileCutOff(() => master.run('INCR n'))).toEqual([1, 1, 0]);
    expect(await replica.run('SELECT 2', 'GET n')).toBe('2');
    expect(await missWhileCutOff(() => fill(master, 10, 10_000))).toEqual([2, 1, 1]);
    expect(await replica.run('DBSIZE')).toBe(11);
  });

  test('no more once repl-backlog-ttl has passed, and the master then sleeps', async () => {
    const { nodes, master, replica } = await pair('repl-backlog-ttl 100');
    replica.server.process.kill();
    await nodes.sleep(99_000);
    expect((await master.info()).repl_backlog_active).toBe('1');
    await nodes.sleep(3000);
    expect((await master.info()).repl_backlog_active).toBe('0');
    expect(nodes.world.clock.nextEventUs).toBeUndefined();
  });

  test('with a promoted sibling, but a master that wrote on must start again', async () => {
    const { nodes, master, replica } = await pair();
    const sibling = await nodes.replicaOf(master);
    await master.run('SET k 1', 'WAIT 2 0');
    await replica.run('REPLICAOF NO ONE', 'SET k 2');
    await sibling.run('REPLICAOF 127.0.0.1 7002');
    await master.run('SET lost 1', 'REPLICAOF 127.0.0.1 7002');
    await nodes.sleep(100);
    expect(await replica.syncs()).toEqual([1, 1, 1]);
    for (const node of [master, sibling]) expect(await node.run('MGET k lost')).toEqual(['2', null]);
  });

  test('after either end restarts from its RDB file, and hears of what expired meanwhile', async () => {
    const { nodes, master, replica } = await pair();
    await master.run('SET k 1', 'SET brief 1 PX 3000', 'WAIT 1 0');
    await replica.run('SAVE');
    await replica.restart();
    await nodes.sleep(100);
    expect(await master.syncs()).toEqual([1, 1, 0]);
    master.client.send(['SHUTDOWN', 'SAVE']);
    await nodes.sleep(5000);
    expect(await replica.run('DBSIZE')).toBe(2);
    await master.restart();
    await nodes.sleep(1100);
    expect(await master.syncs()).toEqual([0, 1, 0]);
    expect(await replica.run('DBSIZE')).toBe(1);
  });

  test('after its output buffer overflowed, which evicts nothing on the master', async () => {
    const conf = 'client-output-buffer-limit replica 4mb 0 0\nmaxmemory 3mb\nmaxmemory-policy allkeys-lru';
    const { nodes, master, replica } = await pair(conf);
    replica.server.process.freeze();
    for (let round = 0; round < 50; round++) await fill(master, 1, 100_000);
    expect(await master.info('stats')).toMatchObject({
      client_output_buffer_limit_disconnections: '1',
      evicted_keys: '0',
    });
    expect(master.log).toContain('for overcoming of output buffer limits');
    await master.run('SET last 1');
    replica.server.process.thaw();
    await nodes.sleep(1100);
    expect(await replica.run('GET last')).toBe('1');
  });
});

describe('the stream', () => {
  test('counts every byte, along a chain too', async () => {
    const { nodes, master, replica } = await pair();
    const last = await nodes.replicaOf(replica);
    await master.run('SET x 1');
    await nodes.sleep(1100);
    expect(await master.run('ROLE')).toEqual(['master', 50, [['127.0.0.1', '7002', '50']]]);
    await nodes.sleep(10_000);
    expect(await last.info()).toMatchObject({
      slave_repl_offset: '64',
      master_replid: (await master.info()).master_replid,
    });
  });

  test('carries what chance and scripts did, and messages', async () => {
    const { master, replica } = await pair();
    const listener = replica.connect();
    await listener.run('SUBSCRIBE news');
    const script =
      "redis.call('set','t',redis.call('time')[2]) redis.set_repl(redis.REPL_AOF) redis.call('set','own',1)";
    await master.run('SADD s a b c d e f g h', 'SPOP s 4', ['EVAL', script, '0'], 'PUBLISH news hello', 'WAIT 1 0');
    for (const line of ['SORT_RO s ALPHA', 'GET t']) expect(await replica.run(line)).toEqual(await master.run(line));
    expect(await replica.run('EXISTS own')).toBe(0);
    expect(await next(listener)).toEqual(['message', 'news', 'hello']);
  });

  test('waits for a replica’s stuck script, and is not refused', async () => {
    const { nodes, master, replica } = await pair('', 'busy-reply-threshold 10');
    replica.connect().send(['EVAL', 'while true do end', '0']);
    await nodes.sleep(100);
    await master.run('SET k v');
    await replica.run('SCRIPT KILL');
    expect(await replica.run('GET k')).toBe('v');
  });
});

describe('a replica', () => {
  test('hides what has expired, and removes it only when told or promoted', async () => {
    const { nodes, master, replica } = await pair();
    await master.run('SET k v PX 500', 'HSET h a 1 b 2', 'HPEXPIRE h 500 FIELDS 1 a', 'WAIT 1 0');
    nodes.cut(master, replica);
    await nodes.sleep(1000);
    expect([await replica.run('GET k'), await replica.run('HGETALL h'), await replica.run('DBSIZE')]).toEqual([
      null,
      ['b', '2'],
      2,
    ]);
    await nodes.heal(10);
    expect(await replica.run('DBSIZE')).toBe(1);
    await master.run('PEXPIRE h 500', 'WAIT 1 0');
    await replica.run('REPLICAOF NO ONE');
    await nodes.sleep(1000);
    expect(await replica.run('DBSIZE')).toBe(0);
  });

  test('lets a late command of its master find a key that looks expired', async () => {
    const { nodes, master, replica } = await pair();
    await master.run('SET n 1 PX 500', 'WAIT 1 0');
    nodes.cut(master, replica);
    await master.run('INCR n', 'PERSIST n');
    await nodes.sleep(1000);
    await nodes.heal(10);
    expect(await replica.run('GET n')).toBe('2');
  });

  test('that is writable expires its own keys, and passes none of its writes on', async () => {
    const { nodes, replica } = await pair('', 'replica-read-only no');
    const last = await nodes.replicaOf(replica);
    await replica.run('SET brief 1 PX 10', 'SET n 5 PX 10');
    await nodes.sleep(20);
    expect(await replica.run('INCR n')).toBe(1);
    await nodes.sleep(1000);
    expect([await replica.run('DBSIZE'), await last.run('DBSIZE')]).toEqual([1, 0]);
  });

  test('ignores maxmemory', async () => {
    const { master, replica } = await pair('', 'maxmemory 1\nmaxmemory-policy allkeys-lru');
    await master.run('SET k v', 'WAIT 1 0');
    expect(await replica.run('GET k')).toBe('v');
  });

  test('refuses writes, from scripts too, and stale reads if it is told to', async () => {
    const { nodes, master, replica } = await pair('', 'replica-serve-stale-data no');
    const evaluate = (source: string) => replica.run(['EVAL', source, '0']);
    expect(await replica.run('SET k v')).toBe(READONLY);
    expect(await evaluate('#!lua\nreturn 1')).toBe(READONLY);
    expect(await evaluate("return redis.call('set','k',1)")).toContain(`${READONLY} script:`);
    expect(await replica.run('WAIT 0 0')).toMatch(/^ERR WAIT cannot be used with replica/);
    master.server.process.kill();
    await nodes.sleep(10);
    expect(await replica.run('GET k')).toMatch(/^MASTERDOWN/);
    expect(await evaluate('return 1')).toMatch(/^MASTERDOWN/);
    expect(await evaluate('#!lua flags=no-writes,allow-stale\nreturn 1')).toBe(1);
    expect(await evaluate("#!lua flags=no-writes,allow-stale\nreturn redis.call('get','k')")).toMatch(/stale replica/);
  });

  test('shows its role in HELLO, CLIENT LIST, the log and redis.conf', async () => {
    const { master, replica } = await pair();
    expect(await replica.run('HELLO')).toContain('replica');
    expect(await replica.run('CLIENT LIST TYPE master')).toMatch(
      /addr=127.0.0.1:7001 .* flags=M .* user=\(superuser\)/,
    );
    expect(await master.run('CLIENT LIST TYPE replica')).toContain('flags=S');
    expect(replica.disk.journal.at(-1)).toMatch(/^\d+:S /);
    const order = (target: string) =>
      replica.run('MULTI', `SLAVEOF ${target}`, 'CONFIG REWRITE', 'CLIENT KILL TYPE normal', 'EXEC');
    expect(await order('NO ONE')).toEqual(['OK', 'OK', 0]);
    expect(replica.disk.systemFiles.get(CONF_PATH)).not.toContain('replicaof');
    await order('localhost 7001');
    await replica.restart();
    expect(await replica.run('CONFIG GET replicaof')).toEqual(['replicaof', 'localhost 7001']);
  });
});

describe('a master', () => {
  test('that is demoted releases its blocked clients', async () => {
    const node = await new Nodes().start();
    const waiter = node.connect();
    waiter.send(['BLPOP', 'q', '0']);
    await node.run('PING', 'REPLICAOF 127.0.0.1 7009');
    expect(await next(waiter)).toMatch(/^UNBLOCKED .*master -> replica/);
  });

  test('counts for WAIT only the replicas that have the client’s own writes', async () => {
    const { nodes, master, replica } = await pair();
    await nodes.replicaOf(master);
    nodes.cut(master, replica);
    expect(await master.run('SET k v', 'WAIT 2 100')).toBe(1);
    expect(await master.connect().run('WAIT 2 100')).toBe(2);
    master.client.send(['WAIT', '2', '0']);
    await nodes.heal(10);
    expect(await next(master.client)).toBe(2);
  });

  test('counts for WAITAOF only the replicas that have synced', async () => {
    const { nodes, master } = await pair('', 'appendonly yes');
    await nodes.replicaOf(master);
    await nodes.replicaOf(master, 'appendonly yes\nappendfsync no');
    expect(await master.run('SET k v', 'WAITAOF 0 3 3000')).toEqual([0, 1]);
  });

  test('refuses writes once too few replicas have answered within min-replicas-max-lag', async () => {
    const conf = 'min-replicas-to-write 1\nmin-replicas-max-lag 3';
    const { nodes, master, replica } = await pair(conf, conf);
    nodes.cut(master, replica);
    await nodes.sleep(2500);
    expect(await master.run('SET k 1')).toBe('OK');
    await nodes.sleep(2500);
    expect(await master.run('SET k 2')).toMatch(/^NOREPLICAS/);
    await nodes.heal();
    expect(await master.run('INCR k', 'WAIT 1 0')).toBe(1);
    expect(await replica.run('GET k')).toBe('2');
  });

  test('hands over with FAILOVER once the replica has caught up, holding writes meanwhile', async () => {
    const { nodes, master, replica } = await pair();
    nodes.cut(master, replica);
    await master.run('SET k v', 'FAILOVER', 'CLIENT UNPAUSE');
    const writer = master.connect();
    writer.send(['SET', 'k', 'late']);
    await nodes.sleep(20_000);
    expect((await master.info()).master_failover_state).toBe('waiting-for-sync');
    await nodes.heal();
    expect(await next(writer)).toBe(READONLY);
    expect(await master.info()).toMatchObject({ master_link_status: 'up', master_failover_state: 'no-failover' });
    expect([await replica.run('GET k'), await replica.syncs()]).toEqual(['v', [0, 1, 0]]);
  });

  test('stays master when FAILOVER times out or is aborted, even after FORCE', async () => {
    const { nodes, master, replica } = await pair();
    nodes.cut(master, replica);
    expect(await master.run('SET k 1', 'FAILOVER TIMEOUT 100', 'INCR k')).toBe(2);
    await master.run('FAILOVER TO 127.0.0.1 7002 TIMEOUT 100 FORCE');
    await nodes.sleep(200);
    expect(await master.info()).toMatchObject({ role: 'slave', master_failover_state: 'failover-in-progress' });
    expect(await master.run('FAILOVER ABORT', 'INCR k')).toBe(3);
    await nodes.heal();
    expect(await replica.run('GET k')).toBe('3');
  });

  test('stays master when the target of FAILOVER refuses', async () => {
    const { nodes, master } = await pair('', 'requirepass secret');
    await master.run('FAILOVER');
    await nodes.sleep(100);
    expect(master.log).toContain('aborted: Failover target rejected psync request');
    expect(await master.run('SET k v')).toBe('OK');
  });

  test('lets a lagging replica catch up before SHUTDOWN, unless that is aborted or takes too long', async () => {
    const { nodes, master, replica } = await pair();
    nodes.cut(master, replica);
    await master.run('SET k v');
    master.client.send(['SHUTDOWN']);
    await nodes.sleep(1000);
    expect(await master.connect().run('SHUTDOWN ABORT')).toBe('OK');
    expect(await next(master.client)).toBe('ERR Errors trying to SHUTDOWN. Check logs.');
    master.client.send(['SHUTDOWN']);
    await nodes.sleep(3000);
    await nodes.heal();
    expect(master.log).toMatch(/1 of 1 replicas are in sync when shutting down.\n.*bye bye...$/);
    await master.restart();
    await nodes.sleep(1100);
    nodes.cut(master, replica);
    await master.run('SET k v');
    master.client.send(['SHUTDOWN']);
    await nodes.sleep(10_100);
    expect(master.log).toMatch(/0 of 1 replicas are in sync when shutting down.\n.*bye bye...$/);
  });
});
