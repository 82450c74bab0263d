import { state } from './host.ts';

const RealDate = Date;
const now = (): number => Math.floor(state.unixMs);

const ISO_DATE = /^\d{4}(-\d\d){0,2}$/;
const ISO_TIME = /^\d{4}-\d\d-\d\dT/;
const ZONE = /(\dZ|\b(Z|GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d\d)/i;

/** Text without a zone would be read in the host's. */
function parse(value: unknown): number {
  const text = String(value).trim();
  if (ISO_DATE.test(text) || ZONE.test(text)) return RealDate.parse(text);
  return RealDate.parse(ISO_TIME.test(text) ? `${text}Z` : `${text}${text.includes(':') ? '' : ' 00:00'} GMT`);
}

function timeOf(args: unknown[]): number {
  if (args.length === 0) return now();
  if (args.length > 1) return RealDate.UTC(...(args as [number, number]));
  return typeof args[0] === 'string' ? parse(args[0]) : Number(args[0]);
}

/** `Date` on the lab's clock, on a server that is set to UTC. */
export function simulatedDate(): DateConstructor {
  const methods = RealDate.prototype as unknown as Record<string, unknown>;
  for (const name of Object.getOwnPropertyNames(methods)) {
    if (/^[gs]etUTC/.test(name)) methods[name.replace('UTC', '')] = methods[name];
    if (name.startsWith('toLocale')) {
      methods[name] = () => {
        throw new Error(`${name} needs Intl, which this sandbox lacks. Add the zone's offset and use toISOString.`);
      };
    }
  }
  const date = new Proxy(RealDate, {
    construct: (_, args, target) => Reflect.construct(RealDate, [timeOf(args)], target),
    apply: () => new RealDate(now()).toUTCString(),
    get: (_, name) => (name === 'now' ? now : name === 'parse' ? parse : Reflect.get(RealDate, name)),
  });
  Object.assign(methods, {
    constructor: date,
    getTimezoneOffset: () => 0,
    toString: methods.toUTCString,
    toDateString(this: Date): string {
      return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\d+).*/, '$1 $3 $2 $4');
    },
    toTimeString(this: Date): string {
      return `${this.toISOString().slice(11, 19)} GMT+0000`;
    },
  });
  return date;
}
