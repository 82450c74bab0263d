import type { Localized } from '../catalog/localized.ts';
import type { Process } from '../world/process.ts';
import { ControlError } from './controls/control.ts';
import { MAX_CLOCK_MS, parseDuration } from './controls/wait.ts';
import { PORT, type Run } from './run.ts';

export const FAULTS = [':kill', ':restart', ':freeze', ':thaw'] as const;
export type FaultName = (typeof FAULTS)[number];

export interface Fault {
  readonly name: FaultName;
  /** Absent for the Redis server. */
  readonly instance: string | undefined;
  /** The server's whole machine, so that what was not synced to its disk is lost. */
  readonly host: boolean;
  /** The power failed in the middle of a write, so half of the unsynced bytes remain. */
  readonly torn: boolean;
  readonly durationMs: number | undefined;
}

/** The freeze that a process is in, so that the timer of an earlier one cannot end it. */
const freezes = new WeakMap<Process, Fault>();

export function parseFault(name: FaultName, rest: string): Fault {
  const [, target = '', more = ''] = /^(?:([a-z]|host|\d+)(?:\s+|$))?(.*)$/is.exec(rest)!;
  const durationMs = name === ':freeze' ? parseDuration(more) : undefined;
  const port = /^\d+$/.test(target);
  const torn = name !== ':freeze' && /^host torn$/i.test(`${target} ${more}`);
  if (
    (more !== '' && !torn && durationMs === undefined) ||
    (port && Number(target) !== PORT) ||
    durationMs! > MAX_CLOCK_MS
  ) {
    const time = name === ':freeze' ? ' 5s' : '';
    throw new ControlError({
      en: `Write ${name}${time} or ${name} ${PORT}${time} for the Redis server, or ${name} A${time} for an instance of the application.`,
      ko: `Redis 서버는 ${name}${time} 또는 ${name} ${PORT}${time}, 애플리케이션 인스턴스는 ${name} A${time}처럼 적어 주세요.`,
    });
  }
  const instance = !port && target.length === 1 ? target.toUpperCase() : undefined;
  return { name, instance, host: target.toLowerCase() === 'host', torn, durationMs };
}

/** Takes no simulated time. For an instance, the application must be open. Gives the words for what was done. */
export async function inflict(run: Run, fault: Fault): Promise<Localized> {
  const { name, instance } = fault;
  const process = instance === undefined ? run.server.process : run.app!.processOf(instance);
  const who =
    instance === undefined
      ? { en: 'The Redis server', ko: 'Redis 서버' }
      : { en: `Instance ${instance}`, ko: `인스턴스 ${instance}` };
  const words = (en: string, ko: string): Localized => ({ en: `${who.en} ${en}.`, ko: `${who.ko}${ko}.` });
  if (name === ':restart') {
    await restart(run, fault);
    return words('has started again', '를 다시 시작했습니다');
  }
  if (process === undefined || process.state === 'dead')
    throw new ControlError(words('is not running', '가 실행 중이 아닙니다'));
  if (name === ':kill') {
    kill(run, fault);
    return fault.host ? words('has lost power', '의 전원을 껐습니다') : words('was killed', '를 강제 종료했습니다');
  }
  if (name === ':freeze') {
    freeze(process, fault);
    return fault.durationMs === undefined
      ? words('is frozen until :thaw', '를 :thaw까지 멈춥니다')
      : words(`is frozen for ${fault.durationMs / 1000} s`, `를 ${fault.durationMs / 1000}초 동안 멈춥니다`);
  }
  if (process.state !== 'frozen') throw new ControlError(words('is not frozen', '는 멈춰 있지 않습니다'));
  process.thaw();
  return words('runs again', '가 다시 동작합니다');
}

function kill(run: Run, { instance, host, torn }: Fault): void {
  if (instance === undefined) run.killServer();
  else run.app!.kill(instance);
  if (host) run.server.process.disk.losePower(torn ? 0.5 : 0);
}

async function restart(run: Run, fault: Fault): Promise<void> {
  if (fault.instance !== undefined) return run.app!.start(fault.instance);
  kill(run, fault);
  await (await import('./boot.ts')).reboot(run);
}

function freeze(process: Process, fault: Fault): void {
  const { clock } = process;
  process.freeze();
  freezes.set(process, fault);
  if (fault.durationMs !== undefined)
    clock.schedule(clock.nowUs + fault.durationMs * 1000, () => freezes.get(process) === fault && process.thaw());
}
