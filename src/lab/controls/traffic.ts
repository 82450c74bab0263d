import { passTime } from '../pass-time.ts';
import { CutShort, type Run } from '../run.ts';
import { table } from '../table.ts';
import { Traffic } from '../traffic/traffic.ts';
import { parseWorkload } from '../traffic/typed-workload.ts';
import { type Request, TYPED_NAME, type Workload, workloadsOf } from '../traffic/workload.ts';
import { ControlError } from './control.ts';
import { requireTime } from './wait.ts';

export async function traffic(run: Run, rest: string): Promise<void> {
  run.traffic ??= new Traffic(run);
  const [, verb = '', text = ''] = /^(?:(start|stop|report)(?:\s+|$))?(.*)$/is.exec(rest)!;
  if (rest === '') return list(run.traffic);
  const action = verb.toLowerCase();
  if (action === 'stop') return stop(run.traffic, text.toLowerCase());
  if (action === 'report') return report(run.traffic, text.toLowerCase());
  const { name, workload } = choose(run, text, action === 'start');
  requireUnlocked(run.traffic, name);
  if (action === '') return runToEnd(run.traffic, name, workload);
  await run.traffic.start(name, workload);
  run.current.note('info', {
    en: `Traffic ${name} has started. It flows whenever the clock moves.`,
    ko: `${name} 트래픽을 시작했습니다. 시계가 움직이는 동안 요청이 들어옵니다.`,
  });
}

function choose(run: Run, text: string, endless: boolean): { name: string; workload: Workload } {
  if (/[\s=]/.test(text)) return { name: TYPED_NAME, workload: parseWorkload(text, endless) };
  const workloads = workloadsOf(run.scenario);
  const name = text.toLowerCase();
  const workload = workloads.get(name);
  if (workload !== undefined) return { name, workload };
  const names = [...workloads.keys()].join(', ');
  throw new ControlError({
    en: `Name one of these workloads: ${names}. Or make your own, as in :traffic rate=1000 for=5s GET item:{key}`,
    ko: `워크로드 이름을 적어 주세요: ${names}. :traffic rate=1000 for=5s GET item:{key}처럼 직접 만들 수도 있습니다.`,
  });
}

function requireUnlocked({ running }: Traffic, name: string): void {
  if (!running.some((each) => each.name === name && each.workload.locked)) return;
  throw new ControlError({
    en: `Traffic ${name} comes from the service's users. It cannot be stopped or started again.`,
    ko: `${name} 트래픽은 서비스 사용자의 요청이므로 멈추거나 다시 시작할 수 없습니다.`,
  });
}

async function runToEnd(all: Traffic, name: string, workload: Workload): Promise<void> {
  const { durationMs } = workload;
  if (durationMs === undefined) {
    throw new ControlError({
      en: `Traffic ${name} has no end. Use :traffic start ${name}, and then :wait.`,
      ko: `${name} 트래픽은 끝이 없습니다. :traffic start ${name} 뒤에 :wait를 사용하세요.`,
    });
  }
  if (all.run.restless) requireTime(all.run, durationMs);
  all.requireAffordable(durationMs, { name, workload });
  const generator = await all.start(name, workload);
  const over = (): boolean => generator.state !== 'running';
  try {
    await passTime(all.run, durationMs, over);
    await passTime(all.run, generator.longestMs - durationMs, over, false);
  } catch (error) {
    if (!(error instanceof CutShort)) generator.stop();
    throw error;
  }
  generator.stop();
}

async function stop(all: Traffic, name: string): Promise<void> {
  const named = all.running.filter((each) => name === '' || each.name === name);
  const stoppable = named.filter(({ workload }) => !workload.locked);
  if (named.length === 0)
    throw new ControlError({ en: 'No such traffic is running.', ko: '실행 중인 해당 트래픽이 없습니다.' });
  if (stoppable.length === 0) requireUnlocked(all, named[0]!.name);
  for (const generator of stoppable) {
    generator.stop();
    await report(all, generator.name);
  }
}

function report(all: Traffic, name: string): Promise<void> {
  const trafficRun = name === '' ? all.runs.at(-1) : all.latest(name);
  if (trafficRun === undefined)
    throw new ControlError({ en: 'No such traffic has run yet.', ko: '아직 해당 트래픽을 실행한 적이 없습니다.' });
  return all.report(trafficRun, all.run.current);
}

function describe(request: Request): string {
  if ('send' in request) return request.send.join('; ');
  if ('call' in request) return request.call;
  return 'lookAside' in request ? `look-aside ${request.lookAside}` : `update ${request.update}`;
}

function list({ run, running }: Traffic): void {
  const workloads = new Map([
    ...workloadsOf(run.scenario),
    ...running.map((each) => [each.name, each.workload] as const),
  ]);
  const rows = [...workloads].map(([name, { rate, durationMs, mix, locked }]) => [
    running.some((each) => each.name === name) ? `${name} (running)` : name,
    `${rate}/s`,
    durationMs === undefined ? '∞' : `${durationMs / 1000} s`,
    locked ? '' : mix.map(describe).join(' | '),
  ]);
  run.current.report(table(rows));
}
