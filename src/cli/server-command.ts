import { type Command, InvalidArgumentError, Option } from 'commander';

interface ServerFlags {
  readonly port: number;
  readonly host: string;
  readonly topology: string;
}

const LOOPBACK = /^(127\.\d+\.\d+\.\d+|::1|localhost)$/i;

const LISTEN_FAILURES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is already in use; choose another with --port',
  EACCES: 'this user may not open that port; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'that host name is unknown',
};

export function addServerCommand(program: Command): void {
  program
    .command('server')
    .description('run the engine on a real socket, for redis-cli and client libraries')
    .option('--port <port>', 'the TCP port; 0 takes any free one', parsePort, 6379)
    .option('--host <host>', 'the address to listen on', parseHost, '127.0.0.1')
    .addOption(
      new Option('--topology <name>', 'the servers to run; only standalone is simulated')
        .choices(['standalone', 'replicated', 'sentinel', 'cluster'])
        .default('standalone'),
    )
    .action(serve);
}

async function serve({ port, host, topology }: ServerFlags, command: Command): Promise<void> {
  if (topology !== 'standalone') command.error(`error: the ${topology} topology is not simulated; use standalone`);
  const { startServer } = await import('./server.ts');
  const server = await startServer(host, port).catch((error: NodeJS.ErrnoException) =>
    command.error(`error: cannot listen on ${host}:${port}: ${LISTEN_FAILURES[error.code ?? ''] ?? error.message}`),
  );
  console.log(`Keydojo is ready to accept connections on ${host}:${server.port}.`);
  console.log('Nothing here is durable: all data is in memory and is gone when this process ends.');
  if (!LOOPBACK.test(host)) console.error('Warning: anyone who can reach this address can read and change the data.');
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

/** Node takes an empty host to mean every address, which an unset shell variable must not ask for. */
function parseHost(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('A host is an address or a name, such as 127.0.0.1.');
  return text;
}
