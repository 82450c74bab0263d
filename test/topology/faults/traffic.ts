import type { Random } from '../../../src/world/random.ts';
import type { Answer, Script } from './actor.ts';

/** Hash tags, spread over all three masters of a cluster. */
export const TAGS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const MAX_REDIRECTS = 5;

/** What the clients were told. Each write appends a token of its own to the list `{tag}:ledger`. */
export class Ledger {
  readonly acknowledged = new Set<string>();
  readonly unanswered = new Set<string>();
  readonly errors = new Set<string>();
  open = true;
}

/** Writes whose effects, not whose words, must reach a replica. */
function sideWrite(tag: string, random: Random): string[] {
  const [key, n] = [`{${tag}}:`, String(random.below(20))];
  return random.pick([
    ['SADD', `${key}set`, n, `m${n}`],
    ['SPOP', `${key}set`],
    ['INCRBYFLOAT', `${key}float`, `0.${n}`],
    ['XADD', `${key}stream`, 'MAXLEN', '5', '*', 'n', n],
    ['SET', `${key}brief${random.below(3)}`, n, 'PX', String(random.between(50, 3000))],
    ['APPEND', `${key}brief${random.below(3)}`, n],
    ['SET', `${key}lasting`, n.repeat(500), 'EX', '100000'],
    ['DEL', `${key}float`],
  ]);
}

/** Stays with a server for as long as it takes writes, as a client with a pooled connection does. */
export function* writer(name: string, ports: readonly number[], ledger: Ledger, random: Random): Script {
  const routes = new Map<string, number>();

  function* write(tag: string, args: string[]): Script<Answer> {
    let port = routes.get(tag) ?? ports[0]!;
    for (let redirects = 0; ; redirects++) {
      const answer = yield [port, ...args];
      const [code, , address] = answer.outcome === 'error' ? String(answer.value).split(' ') : [];
      if (code !== undefined) ledger.errors.add(code === 'ERR' ? String(answer.value) : code);
      if ((code !== 'MOVED' && code !== 'ASK') || redirects === MAX_REDIRECTS) {
        if (answer.outcome !== 'ok') routes.set(tag, random.pick(ports));
        return answer;
      }
      port = Number(address!.split(':')[1]);
      if (code === 'MOVED') routes.set(tag, port);
      else yield [port, 'ASKING'];
    }
  }

  for (let count = 0; ledger.open; count++) {
    const [tag, token] = [random.pick(TAGS), `${name}-${count}`];
    const { outcome } = yield* write(tag, ['RPUSH', `{${tag}}:ledger`, token]);
    if (outcome === 'ok') ledger.acknowledged.add(token);
    if (outcome === 'silent') ledger.unanswered.add(token);
    if (outcome === 'ok' && random.below(2) === 0) yield* write(tag, sideWrite(tag, random));
    yield random.between(10, 400);
  }
}
