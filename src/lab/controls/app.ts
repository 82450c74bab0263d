import type { Application } from '../apps/application.ts';
import { parseCalls, type TypedCall } from '../apps/call-syntax.ts';
import { sourceIn } from '../apps/code-line.ts';
import { openApp, requireInstance } from '../apps/open-app.ts';
import { showCall } from '../apps/show-value.ts';
import { passTime } from '../pass-time.ts';
import type { Run } from '../run.ts';
import { ControlError } from './control.ts';

/** How long `:call` waits before it gives the terminal back. */
const PATIENCE_MS = 1000;

export async function code(run: Run, rest: string): Promise<void> {
  if (run.scenario.app?.fixed)
    throw new ControlError({ en: 'The code of this lab is fixed.', ko: '이 실습의 코드는 바꿀 수 없습니다.' });
  const source = sourceIn(rest, run.sentCode);
  if (source === undefined) {
    throw new ControlError({
      en: 'Give the source as one JSON string, such as :code "export function one() { return 1 }".',
      ko: ':code "export function one() { return 1 }"처럼 소스를 JSON 문자열 하나로 적어 주세요.',
    });
  }
  run.sentCode = source;
  const names = (await openApp(run, source)).living.join(', ');
  if (names !== '') run.current.note('info', { en: `Deployed to ${names}.`, ko: `${names}에 배포했습니다.` });
}

export async function call(run: Run, rest: string): Promise<void> {
  const calls = parseCalls(rest);
  const app = await openApp(run);
  for (const each of calls) {
    requireInstance(run, each.instance ?? 'A');
    app.requireCallable(each);
  }
  const { living } = app;
  const open = new Set(calls);
  app.narrator.terminal = run.current;
  for (const [index, each] of calls.entries())
    begin(run, app, each.instance ?? living[index % living.length]!, each, () => open.delete(each));
  await passTime(run, rest.endsWith('&') ? 1 : PATIENCE_MS, () => open.size === 0, false);
  if (open.size === 0) return;
  const names = [...new Set([...open].map(showCall))].join(', ');
  run.current.note('info', {
    en: `Still running: ${names}. The result appears when it comes; :wait moves the clock.`,
    ko: `아직 실행 중입니다: ${names}. 끝나면 결과가 표시됩니다. :wait로 시계를 돌릴 수 있습니다.`,
  });
}

function begin({ current, world }: Run, app: Application, instance: string, call: TypedCall, ended: () => void): void {
  const startUs = world.clock.nowUs;
  app.call(instance, call, {
    narrated: true,
    done: (outcome) => {
      ended();
      if (outcome !== undefined)
        return app.narrator.result(current, instance, call, outcome, world.clock.nowUs - startUs);
      current.note('info', {
        en: `${showCall(call)} was lost with instance ${instance}.`,
        ko: `인스턴스 ${instance}가 종료되어 ${showCall(call)} 호출이 유실되었습니다.`,
      });
    },
  });
}
