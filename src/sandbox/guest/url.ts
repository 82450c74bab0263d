/** As much of `URL` as ioredis needs to read `redis://user:password@host:port/db?option=value`. */
export class URL {
  readonly username: string;
  readonly password: string;
  readonly hostname: string;
  readonly port: string;
  readonly pathname: string;
  readonly searchParams: Map<string, string>;

  constructor(text: string) {
    const parts = /^\w+:\/\/(?:([^:@/]*)(?::([^@/]*))?@)?([^:/?]*)(?::(\d+))?([^?]*)(?:\?(.*))?$/.exec(text);
    if (parts === null) throw new TypeError(`Invalid URL: ${text}`);
    const [, username = '', password = '', hostname = '', port = '', pathname = '', query = ''] = parts;
    this.username = username;
    this.password = password;
    this.hostname = hostname;
    this.port = port;
    this.pathname = pathname;
    this.searchParams = new Map(
      query
        .split('&')
        .filter(Boolean)
        .map((pair) => pair.split('=').map(decodeURIComponent) as [string, string]),
    );
  }
}
