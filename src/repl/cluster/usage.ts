const ADDRESS = '<host:port> or <host> <port> - separated by either colon or space';

/** Each subcommand's operands, then its options without `--cluster-`. */
export const USAGE: Readonly<Record<string, readonly string[]>> = {
  create: ['host1:port1 ... hostN:portN', 'replicas <arg>'],
  check: [ADDRESS, 'search-multiple-owners'],
  info: [ADDRESS],
  fix: [ADDRESS, 'search-multiple-owners', 'fix-with-unreachable-masters'],
  reshard: [ADDRESS, 'from <arg>', 'to <arg>', 'slots <arg>', 'yes', 'timeout <arg>', 'pipeline <arg>', 'replace'],
  rebalance: [
    ADDRESS,
    'weight <node1=w1...nodeN=wN>',
    'use-empty-masters',
    'timeout <arg>',
    'simulate',
    'pipeline <arg>',
    'threshold <arg>',
    'replace',
  ],
  'add-node': ['new_host:new_port existing_host:existing_port', 'slave', 'master-id <arg>'],
  'del-node': ['host:port node_id'],
  call: ['host:port command arg arg .. arg', 'only-masters', 'only-replicas'],
  help: [''],
};
