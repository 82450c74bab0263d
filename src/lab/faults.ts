import type { Localized } from '../catalog/localized.ts';
import type { Process } from '../world/process.ts';
import { ControlError } from './controls/control.ts';
import { nodesNamed, noSuchNode } from './controls/targets.ts';
import { MAX_CLOCK_MS, parseDuration } from './duration.ts';
import { sentenceAbout } from './naming.ts';
import { isUp, type LabNode } from './nodes.ts';
import type { Run } from './run.ts';
import { currentMasters } from './topologies/masters.ts';

export const FAULTS = [':kill', ':restart', ':freeze', ':thaw'] as const;
export type FaultName = (typeof FAULTS)[number];

export interface Fault {
  readonly name: FaultName;
  /** Absent for Redis. */
  readonly instance: string | undefined;
  /** A port, a zone or `master`. Absent for the current terminal's node. */
  readonly target: string | undefined;
  /** The server's whole machine, so that what was not synced to its disk is lost. */
  readonly host: boolean;
  /** The power failed in the middle of a write, so half of the unsynced bytes remain. */
  readonly torn: boolean;
  readonly durationMs: number | undefined;
}

/** Words a sentence about the victim. `ko` starts with a particle. */
type Wording = (en: string, ko: string) => Localized;

/** The freeze that a process is in, so that the timer of an earlier one cannot end it. */
const freezes = new WeakMap<Process, Fault>();

export function parseFault(run: Run, name: FaultName, rest: string): Fault {
  const words = rest.toLowerCase().split(/\s+/).filter(Boolean);
  const [first = ''] = words;
  const instance = /^[a-z]$/.test(first) ? words.shift()!.toUpperCase() : undefined;
  const named = nodesNamed(run, first).length > 0 || (first === 'master' && run.hasTopology);
  const target = named ? words.shift() : undefined;
  if (!named && run.hasTopology && /^\d+$/.test(first)) throw noSuchNode(run);
  const host = instance === undefined && words[0] === 'host';
  const more = words.slice(Number(host)).join(' ');
  const durationMs = name === ':freeze' && (named || !/^\d+ /.test(more)) ? parseDuration(more) : undefined;
  const torn = name !== ':freeze' && host && more === 'torn';
  if ((more !== '' && !torn && durationMs === undefined) || durationMs! > MAX_CLOCK_MS) {
    const [time, { port }] = [name === ':freeze' ? ' 5s' : '', run.nodes.first];
    throw new ControlError({
      en: `Write ${name}${time} or ${name} ${port}${time} for the Redis server, or ${name} A${time} for an instance of the application.`,
      ko: `Redis 서버는 ${name}${time} 또는 ${name} ${port}${time}, 애플리케이션 인스턴스는 ${name} A${time}처럼 적어 주세요.`,
    });
  }
  return { name, instance, target, host, torn, durationMs };
}

/** The nodes that a fault would strike now. Of a zone, only those that it can. */
export function victimsOf(run: Run, { name, instance, target }: Fault): LabNode[] {
  if (instance !== undefined) return [];
  if (target === undefined) return [run.node];
  const named = target === 'master' ? currentMasters(run) : nodesNamed(run, target);
  if (target === 'master' && named.length !== 1) throw noSuchNode(run);
  const apt = named.filter((node) => (name === ':thaw' ? node.server.process.state === 'frozen' : isUp(node)));
  return name === ':restart' || apt.length === 0 ? named : apt;
}

/** Takes no simulated time. For an instance, the application must be open. Gives the words for what was done. */
export async function inflict(run: Run, fault: Fault): Promise<Localized> {
  if (fault.instance !== undefined) return strikeInstance(run, fault, fault.instance);
  const done: Localized[] = [];
  for (const node of victimsOf(run, fault)) done.push(await strikeNode(run, fault, node));
  return { en: done.map(({ en }) => en).join('\n'), ko: done.map(({ ko }) => ko).join('\n') };
}

async function strikeInstance({ app }: Run, fault: Fault, instance: string): Promise<Localized> {
  const words: Wording = (en, ko) => ({ en: `Instance ${instance} ${en}.`, ko: `인스턴스 ${instance}${ko}.` });
  const process = app!.processOf(instance);
  requireApt(fault, process, words);
  if (fault.name === ':restart') await app!.start(instance);
  else if (fault.name === ':kill') app!.kill(instance);
  else if (fault.name === ':freeze') freeze(process!, fault, () => process!.thaw());
  else process!.thaw();
  return describe(fault, words);
}

async function strikeNode(run: Run, fault: Fault, node: LabNode): Promise<Localized> {
  const words: Wording = (en, ko) => sentenceAbout(node, `${en}.`, `${ko}.`);
  const { process } = node.server;
  const note = (kind: 'killed' | 'started' | 'frozen' | 'thawed'): void =>
    run.chronicle.add(node.port, { kind, text: kind });
  const thaw = (): void => {
    process.thaw();
    note('thawed');
  };
  requireApt(fault, process, words);
  if (fault.name === ':thaw') thaw();
  else if (fault.name === ':freeze') {
    freeze(process, fault, thaw);
    note('frozen');
  } else {
    if (isUp(node)) note('killed');
    process.kill();
    run.changesOf(node).databaseReplaced();
    if (fault.host) process.disk.losePower(fault.torn ? 0.5 : 0);
  }
  if (fault.name === ':restart') {
    run.history?.incidents.add('restart');
    note('started');
    await (await import('./boot.ts')).reboot(run.nodes, node);
  }
  return describe(fault, words);
}

function requireApt({ name }: Fault, process: Process | undefined, words: Wording): void {
  if (name === ':restart') return;
  if (process === undefined || process.state === 'dead')
    throw new ControlError(words('is not running', '가 실행 중이 아닙니다'));
  if (name === ':thaw' && process.state !== 'frozen')
    throw new ControlError(words('is not frozen', '는 멈춰 있지 않습니다'));
}

function describe({ name, host, durationMs }: Fault, words: Wording): Localized {
  if (name === ':restart') return words('has started again', '를 다시 시작했습니다');
  if (name === ':thaw') return words('runs again', '가 다시 동작합니다');
  if (name === ':kill')
    return host ? words('has lost power', '의 전원을 껐습니다') : words('was killed', '를 강제 종료했습니다');
  return durationMs === undefined
    ? words('is frozen until :thaw', '를 :thaw까지 멈춥니다')
    : words(`is frozen for ${durationMs / 1000} s`, `를 ${durationMs / 1000}초 동안 멈춥니다`);
}

function freeze(process: Process, fault: Fault, thaw: () => void): void {
  const { clock } = process;
  process.freeze();
  freezes.set(process, fault);
  if (fault.durationMs === undefined) return;
  clock.schedule(clock.nowUs + fault.durationMs * 1000, () => {
    if (freezes.get(process) === fault && process.state === 'frozen') thaw();
  });
}
