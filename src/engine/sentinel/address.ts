import type { Bytes } from '../../resp/bytes.ts';

export interface Address {
  readonly ip: Bytes;
  readonly port: number;
}

/** The only address at which anything listens in a world. */
export const LOOPBACK = '127.0.0.1';

const IPV4 = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;
const IPV6 = /^(?=.*::|(.*:){7})[\da-f]{0,4}(:[\da-f]{0,4}){2,7}$/i;

export const isIp = (text: Bytes): boolean => text.length < 46 && (IPV4.test(text) || IPV6.test(text));

export const isPort = (port: number): boolean => Number.isInteger(port) && port >= 0 && port <= 65_535;

export const sameAddress = (a: Address, b: Address | undefined): boolean => a.port === b?.port && a.ip === b.ip;

/** As in events, hellos and the conf. */
export const spaced = ({ ip, port }: Address): Bytes => `${ip} ${port}`;

export const joined = ({ ip, port }: Address): Bytes => (ip.includes(':') ? `[${ip}]:${port}` : `${ip}:${port}`);
