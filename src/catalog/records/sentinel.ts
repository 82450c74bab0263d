import type { CommandRecord } from '../record.ts';

const ADMIN = { flags: 'admin', acl: 'admin slow dangerous', since: '2.8.4' };
const ABOUT_A_MASTER = { ...ADMIN, arity: 3, syntax: 'master-name' };

export const SENTINEL: readonly CommandRecord[] = [
  {
    ...ADMIN,
    name: 'sentinel',
    arity: -2,
    subcommands: [
      { ...ABOUT_A_MASTER, name: 'sentinel|ckquorum' },
      {
        ...ADMIN,
        name: 'sentinel|config',
        arity: -4,
        syntax: '(SET (parameter value)...)|(GET parameter...)',
        cost: 'O(N)',
        since: '6.2.0',
      },
      { ...ADMIN, name: 'sentinel|debug', arity: -2, syntax: '[(parameter value)...]', cost: 'O(N)', since: '7.0.0' },
      { ...ABOUT_A_MASTER, name: 'sentinel|failover' },
      { ...ADMIN, name: 'sentinel|flushconfig', arity: 2, cost: 'O(1)' },
      { ...ABOUT_A_MASTER, name: 'sentinel|get-master-addr-by-name', cost: 'O(1)' },
      { name: 'sentinel|help', arity: 2, flags: 'loading stale', acl: 'slow', cost: 'O(1)', since: '6.2.0' },
      { ...ADMIN, name: 'sentinel|info-cache', arity: -3, syntax: 'nodename...', cost: 'O(N)', since: '3.2.0' },
      {
        ...ADMIN,
        name: 'sentinel|is-master-down-by-addr',
        arity: 6,
        syntax: 'ip port:int current-epoch:int runid',
        cost: 'O(1)',
      },
      { ...ABOUT_A_MASTER, name: 'sentinel|master', cost: 'O(1)' },
      { ...ADMIN, name: 'sentinel|masters', arity: 2, cost: 'O(N)' },
      { ...ADMIN, name: 'sentinel|monitor', arity: 6, syntax: 'name ip port:int quorum:int', cost: 'O(1)' },
      { ...ADMIN, name: 'sentinel|myid', arity: 2, cost: 'O(1)', since: '6.2.0' },
      { ...ADMIN, name: 'sentinel|pending-scripts', arity: 2 },
      { ...ABOUT_A_MASTER, name: 'sentinel|remove', cost: 'O(1)' },
      { ...ABOUT_A_MASTER, name: 'sentinel|replicas', cost: 'O(N)', since: '5.0.0' },
      { ...ADMIN, name: 'sentinel|reset', arity: 3, syntax: 'pattern:pattern', cost: 'O(N)' },
      { ...ABOUT_A_MASTER, name: 'sentinel|sentinels', cost: 'O(N)' },
      { ...ADMIN, name: 'sentinel|set', arity: -5, syntax: 'master-name (option value)...', cost: 'O(1)' },
      {
        ...ADMIN,
        name: 'sentinel|simulate-failure',
        arity: -3,
        syntax: '[(CRASH-AFTER-ELECTION|CRASH-AFTER-PROMOTION|HELP)...]',
        since: '3.2.0',
      },
      { ...ABOUT_A_MASTER, name: 'sentinel|slaves', cost: 'O(N)', since: '2.8.0', deprecatedSince: '5.0.0' },
    ],
  },
];
