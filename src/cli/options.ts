import { InvalidArgumentError, Option } from 'commander';
import { LANGUAGES } from '../catalog/localized.ts';
import { TOPOLOGIES } from '../lab/topology.ts';

export function languageOption(): Option {
  return new Option('--lang <language>', 'the language of messages')
    .choices(LANGUAGES)
    .default(/^ko(?![a-z])/.test(process.env.LANG ?? '') ? 'ko' : 'en', 'from LANG');
}

export function portOption(defaultPort: number): Option {
  return new Option('--port <port>', 'the TCP port; 0 takes any free one').default(defaultPort).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  });
}

export function topologyOption(): Option {
  return new Option('--topology <name>', 'the servers to run').choices(TOPOLOGIES).default('standalone');
}

export function seedOption(): Option {
  return new Option('--seed <number>', "which of a drill's variants to grade (default: the first)").argParser(
    (text) => {
      if (/^\d{1,15}$/.test(text)) return Number(text);
      throw new InvalidArgumentError('A seed is a whole number of at most 15 digits.');
    },
  );
}

const LISTEN_FAILURES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is already in use; choose another with --port',
  EACCES: 'this user may not open that port; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'that host name is unknown',
};

export function listenFailure(host: string, port: number, error: NodeJS.ErrnoException): string {
  return `cannot listen on ${host}:${port}: ${LISTEN_FAILURES[error.code ?? ''] ?? error.message}`;
}
