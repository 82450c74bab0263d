import { type Command, InvalidArgumentError } from 'commander';
import { MASTER_NAME, type PlannedNode } from '../lab/topologies/plan.ts';
import type { Topology } from '../lab/topology.ts';
import { listenFailure, portOption, topologyOption } from './options.ts';

interface ServerFlags {
  readonly port: number;
  readonly host: string;
  readonly topology: Topology;
}

const LOOPBACK = /^(127\.\d+\.\d+\.\d+|::1|localhost)$/i;

export function addServerCommand(program: Command): void {
  program
    .command('server')
    .description('run the engine on a real socket, for redis-cli and client libraries')
    .addOption(portOption(6379))
    .option('--host <host>', 'the address to listen on', parseHost, '127.0.0.1')
    .addOption(topologyOption())
    .action(serve);
}

async function serve({ port, host, topology }: ServerFlags, command: Command): Promise<void> {
  const { startServer } = await import('./server.ts');
  if (topology !== 'standalone' && host !== '127.0.0.1')
    command.error(`error: the nodes of a topology tell clients to find them on 127.0.0.1; leave out --host`);
  const server = await startServer(host, port, topology).catch((error: NodeJS.ErrnoException & { port?: number }) =>
    command.error(`error: ${listenFailure(host, error.port ?? port, error)}`),
  );
  console.log(`Keydojo is ready to accept connections on ${host}:${server.port}.`);
  if (topology !== 'standalone')
    for (const node of server.nodes) console.log(`  ${host}:${node.port}  ${describe(node)}`);
  console.log('Nothing here is durable: all data is in memory and is gone when this process ends.');
  if (!LOOPBACK.test(host)) console.error('Warning: anyone who can reach this address can read and change the data.');
}

function describe({ role, masterPort }: PlannedNode): string {
  if (role === 'sentinel') return `Sentinel of ${MASTER_NAME}`;
  return role === 'replica' ? `replica of ${masterPort}` : role;
}

/** Node takes an empty host to mean every address, which an unset shell variable must not ask for. */
function parseHost(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('A host is an address or a name, such as 127.0.0.1.');
  return text;
}
