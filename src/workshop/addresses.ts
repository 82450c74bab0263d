import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname, type NetworkInterfaceInfo } from 'node:os';

export interface Reach {
  /** The address to listen on. */
  readonly host: string;
  /** Where a proxy offers the room. Its path ends in a slash. */
  readonly publicUrl: URL | undefined;
  /** Further names under which the room may be asked for. */
  readonly allowedHosts: readonly string[];
}

const VIRTUAL_INTERFACE =
  /^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|tailscale|cni|lx[cd]|podman)|virtual|vmware|vpn/i;
const PRIVATE_ADDRESS = /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./;

/** This machine's addresses, with the one that a room's Wi-Fi most likely reaches first. */
export function lanAddresses(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] {
  const doubt = (name: string, address: string): number =>
    4 * Number(address.startsWith('169.254.')) +
    2 * Number(VIRTUAL_INTERFACE.test(name)) +
    Number(!PRIVATE_ADDRESS.test(address));
  return Object.entries(interfaces)
    .flatMap(([name, infos = []]) =>
      infos
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ address, doubt: doubt(name, address) })),
    )
    .sort((a, b) => a.doubt - b.doubt)
    .map(({ address }) => address);
}

const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** Where a server that listens on that address is found, the best first. */
export function siteUrls(host: string, port: number, lan: readonly string[]): string[] {
  const hosts = !isWildcard(host) ? [host] : lan.length > 0 ? lan : ['127.0.0.1'];
  return hosts.map((each) => `http://${isIP(each) === 6 ? `[${each}]` : each}:${port}/`);
}

/** A stranger can point a name of theirs at this machine, and so read it from their page. With a number they cannot. */
export function isOurHost({ host = '' }: IncomingHttpHeaders, reach: Reach): boolean {
  const name = /^(?:\[(.+)\]|([^:]+?)\.?)(?::\d+)?$/.exec(host.toLowerCase())?.slice(1).join('') ?? '';
  const own = hostname().replace(/\.local$/, '');
  const names = ['localhost', own, `${own}.local`, reach.host, reach.publicUrl?.hostname, ...reach.allowedHosts];
  return isIP(name) !== 0 || names.some((each) => each?.toLowerCase() === name);
}

/** Only the room's own pages may open its WebSocket. */
export function isOurOrigin({ origin, host }: IncomingHttpHeaders, { publicUrl }: Reach): boolean {
  return origin !== undefined && (origin === publicUrl?.origin || origin === `http://${host?.toLowerCase()}`);
}
