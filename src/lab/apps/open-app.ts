import { ControlError } from '../controls/control.ts';
import { passTime } from '../pass-time.ts';
import type { Run } from '../run.ts';
import type { Application } from './application.ts';

const MAX_LOADING_MS = 1000;
/** Long enough for ioredis's greeting, so that the first call's time is its own. */
const CONNECTING_MS = 10;

const NO_APP = { en: 'This lab has no application.', ko: '이 실습에는 애플리케이션이 없습니다.' };

/** The lab's application. The first use fetches the sandbox and deploys `source`, by default the scenario's code. */
export async function openApp(run: Run, source?: string): Promise<Application> {
  const settings = run.scenario.app;
  if (settings === undefined) throw new ControlError(NO_APP);
  if (run.app !== undefined && source === undefined) return run.app;
  run.app ??= await (await import('./application.ts')).Application.create(run, settings);
  run.app.narrator.terminal = run.current;
  await run.app.deploy(source ?? settings.code);
  await settle(run, run.app);
  return run.app;
}

/** Gives instances that have just started the time to load and connect. */
export async function settle(run: Run, app: Application): Promise<void> {
  await passTime(run, MAX_LOADING_MS, () => app.loaded, false);
  await run.advanceTo(run.nowMs + CONNECTING_MS);
}

export function requireInstance({ scenario }: Run, name: string): void {
  const names = [...'ABCDEF'.slice(0, scenario.app?.instances)];
  if (names.includes(name)) return;
  // It has only a database.
  if (names.length === 0) throw new ControlError(NO_APP);
  throw new ControlError({
    en: `There is no instance ${name}. There are: ${names.join(', ')}.`,
    ko: `인스턴스 ${name}는 없습니다. 인스턴스: ${names.join(', ')}`,
  });
}
