/** Keeps a lesson from pointing a real server at anything but the nodes of its own stage. */

const PLACEMENT =
  /^(bind|(tls-|cluster-)?port|unixsocket|dir|logfile|pidfile|daemonize|include|loadmodule|.*announce-.*|.*-script)$/;

function isOwn(ports: readonly number[], host: string | undefined, port: string | undefined) {
  return host === '127.0.0.1' && ports.map(String).includes(port ?? '');
}

/** For a command, or a line of a `redis.conf`. */
export function staysInside(args: readonly string[], ports: readonly number[]): boolean {
  const [name = '', ...rest] = args.map((arg) => arg.toLowerCase());
  const ownAt = (at: number) => isOwn(ports, rest[at], rest[at + 1]);
  if (name === 'replicaof' || name === 'slaveof') return rest.join(' ') === 'no one' || ownAt(0);
  if (name === 'migrate') return ownAt(0);
  if (name === 'failover') return !rest.includes('to') || ownAt(rest.indexOf('to') + 1);
  if (name === 'cluster') return rest[0] !== 'meet' || (ownAt(1) && rest.length === 3);
  if (name === 'sentinel' && /^(monitor|known-.*)$/.test(rest[0] ?? '')) return ownAt(2);
  if (name === 'sentinel' || name === 'config') return rest[0] === 'get' || !rest.some((word) => PLACEMENT.test(word));
  // These hand a node an address in passing.
  if (name === 'replconf' || (name === 'publish' && rest[0] === '__sentinel__:hello')) return false;
  if (/^(eval|script|function)/.test(name)) return !rest.some((word) => word.includes('migrate'));
  return !PLACEMENT.test(name);
}

/** For what follows `redis-cli --cluster`. */
export function toolStaysInside([action, ...rest]: readonly string[], ports: readonly number[]): boolean {
  const isOwnAddress = (word = '') => isOwn(ports, ...(word.split(/:(.*)/) as [string, string]));
  if (!isOwnAddress(rest[0]) || action === 'import' || action === 'backup') return false;
  if (action === 'call') return staysInside(rest.slice(1).filter(isNoOption), ports);
  return rest.filter((word) => word.includes(':')).every(isOwnAddress);
}

const isNoOption = (word: string) => !word.startsWith('--cluster-');
