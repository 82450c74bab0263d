import type { CommandRecord } from '../record.ts';

export const TRANSACTIONS: readonly CommandRecord[] = [
  {
    name: 'discard',
    arity: 1,
    flags: 'noscript loading stale fast allow_busy',
    acl: 'fast transaction',
    cost: 'O(N)',
    since: '2.0.0',
  },
  { name: 'exec', arity: 1, flags: 'noscript loading stale skip_slowlog', acl: 'slow transaction', since: '1.2.0' },
  {
    name: 'multi',
    arity: 1,
    flags: 'noscript loading stale fast allow_busy',
    acl: 'fast transaction',
    cost: 'O(1)',
    since: '1.2.0',
  },
  {
    name: 'unwatch',
    arity: 1,
    flags: 'noscript loading stale fast allow_busy',
    acl: 'fast transaction',
    cost: 'O(1)',
    since: '2.2.0',
  },
  {
    name: 'watch',
    arity: -2,
    flags: 'noscript loading stale fast allow_busy',
    acl: 'fast transaction',
    keys: [{ use: 'RO', at: 1, last: -1 }],
    syntax: 'key...',
    cost: 'O(1) per key',
    since: '2.2.0',
  },
];
