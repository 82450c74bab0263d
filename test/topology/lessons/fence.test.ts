import { expect, test } from 'vitest';
import { words } from '../../support/peer.ts';
import { staysInside, toolStaysInside } from './fence.ts';

const PORTS = [7001, 7002];

test.each([
  'REPLICAOF 127.0.0.1 PORT',
  'MIGRATE 127.0.0.1 PORT k 0 100',
  'cluster meet 127.0.0.1 PORT',
  'FAILOVER TO 127.0.0.1 PORT',
  'SENTINEL MONITOR m 127.0.0.1 PORT 2',
])('%s reaches real Redis only with the port of one of its own nodes', (line) => {
  expect(staysInside(words(line.replace('PORT', '7002')), PORTS)).toBe(true);
  expect(staysInside(words(line.replace('PORT', '7003')), PORTS)).toBe(false);
  expect(staysInside(words(line.replace('127.0.0.1 PORT', 'elsewhere.invalid 7002')), PORTS)).toBe(false);
});

test('a lesson does not choose where a real node listens or writes', () => {
  for (const line of [
    'bind *',
    'CONFIG SET dir x',
    'CONFIG SET replica-announce-port 1',
    'CLUSTER MEET 127.0.0.1 7001 1',
  ])
    expect(staysInside(words(line), PORTS), line).toBe(false);
});

test('redis-cli --cluster gets only the addresses of its own nodes', () => {
  expect(toolStaysInside(words('add-node 127.0.0.1:7002 127.0.0.1:7001'), PORTS)).toBe(true);
  for (const line of ['add-node 127.0.0.1:7002 127.0.0.1:7003', 'call 127.0.0.1:7001 REPLICAOF 127.0.0.1 7003'])
    expect(toolStaysInside(words(line), PORTS), line).toBe(false);
});
