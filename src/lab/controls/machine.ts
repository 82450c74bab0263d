import { refusalOfOutsider } from '../../engine/clients/outsiders.ts';
import { readableBytes } from '../../engine/diagnostics/memory-figures.ts';
import { ServerLog } from '../../engine/persistence/log.ts';
import { formatReply } from '../../repl/format.ts';
import { bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { isError } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import { OUTSIDE_HOST } from '../../world/socket.ts';
import { storeConf, storedConf } from '../boot.ts';
import { isUp } from '../nodes.ts';
import { Pipeline } from '../pipeline.ts';
import type { Run } from '../run.ts';
import { MAX_CONF_CHARACTERS } from '../scenario.ts';
import { ControlError } from './control.ts';
import { takeNode } from './targets.ts';

const USUAL_LOG_LINES = 20;
const OUTSIDER_PATIENCE_MS = 1000;

function print(run: Run, text: string, error = false): void {
  run.current.show({ kind: 'reply', text, error });
}

export function log(run: Run, line: string): void {
  const [{ server }, rest] = takeNode(run, line);
  if (!/^([1-9]\d*)?$/.test(rest)) {
    throw new ControlError({
      en: 'Write :log, or :log 100 for more lines.',
      ko: ':log라고 적어 주세요. 더 많은 줄을 보려면 :log 100처럼 적습니다.',
    });
  }
  server.feature(ServerLog);
  const lines = server.process.disk.journal.slice(-Number(rest || USUAL_LOG_LINES));
  print(run, bytesToText(lines.join('\n')));
}

export function conf(run: Run, line: string): void {
  const [node, rest] = takeNode(run, line);
  if (rest === '') {
    const stored = storedConf(node);
    if (stored !== undefined) print(run, stored.replaceAll('\r', '').trimEnd());
    else run.current.note('info', { en: 'There is no redis.conf.', ko: 'redis.conf가 없습니다.' });
    return;
  }
  storeConf(node, confIn(rest));
  run.current.note('info', {
    en: 'Saved redis.conf. The server reads it at the next :restart.',
    ko: 'redis.conf를 저장했습니다. 다음 :restart 때 적용됩니다.',
  });
}

function confIn(json: string): string {
  let text: unknown;
  try {
    text = JSON.parse(json);
  } catch {
    text = undefined;
  }
  if (typeof text === 'string' && text.length <= MAX_CONF_CHARACTERS) return text;
  const example = ':conf "appendonly yes\\nmaxmemory 100mb"';
  throw new ControlError({
    en: `Give the whole file as a JSON string of at most ${MAX_CONF_CHARACTERS} characters, such as ${example}.`,
    ko: `${example}처럼 파일 전체를 ${MAX_CONF_CHARACTERS}자 이하의 JSON 문자열로 적어 주세요.`,
  });
}

export function disk(run: Run, line: string): void {
  const [{ server }, rest] = takeNode(run, line);
  const { disk } = server.process;
  const word = rest.toLowerCase();
  if (word === 'full' || word === 'read-only') disk.fault = word;
  else if (word === 'fix') disk.fault = undefined;
  else if (word !== '') {
    throw new ControlError({
      en: 'Write :disk, :disk full, :disk read-only or :disk fix.',
      ko: ':disk, :disk full, :disk read-only, :disk fix 중 하나를 적어 주세요.',
    });
  }
  const files = disk.list().map(({ path, bytes }) => `\n${readableBytes(bytes).padStart(8)}  ${bytesToText(path)}`);
  const free = readableBytes(disk.fault === 'full' ? 0 : Math.max(disk.capacityBytes - disk.usedBytes, 0));
  const [size, locked] = [readableBytes(disk.capacityBytes), disk.fault === 'read-only'];
  run.current.note('info', {
    en: `${free} of ${size} free${locked ? ', read-only' : ''}.${files.join('')}`,
    ko: `${size} 중 ${free}가 남았습니다.${locked ? ' 읽기 전용입니다.' : ''}${files.join('')}`,
  });
}

/** Commands apart by a lone `;` share the one connection, so that `AUTH` can come first. */
export async function outside(run: Run, line: string): Promise<void> {
  const [node, rest] = takeNode(run, line);
  const words = splitArguments(bytesFromText(rest || 'PING'));
  const commands: string[][] = [[]];
  for (const word of words ?? []) {
    if (word === ';') commands.push([]);
    else commands.at(-1)!.push(word);
  }
  if (commands.some((args) => args.length === 0)) {
    throw new ControlError({
      en: 'Write :outside PING, or :outside AUTH password ; GET key.',
      ko: ':outside PING 또는 :outside AUTH password ; GET key처럼 적어 주세요.',
    });
  }
  const pipeline = new Pipeline(run.world.spawn('outsider', OUTSIDE_HOST), node.port, (reply) =>
    print(run, bytesToText(formatReply(reply)).trimEnd(), isError(reply)),
  );
  const listening = isUp(node) && refusalOfOutsider(node.server) !== '';
  pipeline.send(commands);
  const untilMs = run.nowMs + OUTSIDER_PATIENCE_MS;
  while (pipeline.pending > 0 && pipeline.socket.open && run.nowMs < untilMs) await run.advanceTo(run.nowMs + 1);
  if (pipeline.socket.open && pipeline.pending > 0) {
    run.complain({ en: 'No reply came within a second.', ko: '1초 안에 응답이 오지 않았습니다.' });
  } else if (pipeline.pending === commands.length) {
    print(
      run,
      listening ? 'Error: Server closed the connection' : 'Could not connect to Redis: Connection refused',
      true,
    );
  }
  pipeline.socket.close();
}
