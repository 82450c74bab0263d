import { openApp, requireInstance, settle } from '../apps/open-app.ts';
import { type FaultName, inflict, parseFault } from '../faults.ts';
import { PORT, type Run } from '../run.ts';
import { ControlError } from './control.ts';

export async function disturb(run: Run, name: FaultName, rest: string): Promise<void> {
  const fault = parseFault(name, rest);
  if (fault.instance !== undefined) {
    await openApp(run);
    requireInstance(run, fault.instance);
  }
  run.current.note('info', await inflict(run, fault));
  // Long enough for closed connections to be noticed.
  await run.advanceTo(run.nowMs + 1);
  if (name !== ':restart') return;
  if (fault.instance !== undefined) return settle(run, run.app!);
  // Whoever restarts a server opens redis-cli again. Otherwise each terminal's next command would fail.
  for (const { session } of new Set([...run.terminals, run.current])) if (session.port === PORT) session.connect(PORT);
}

export async function connect(run: Run, rest: string): Promise<void> {
  if (Number(rest) !== PORT) {
    throw new ControlError({
      en: `Give the port of a Redis server. This lab has one, on ${PORT}.`,
      ko: `Redis 서버의 포트를 적어 주세요. 이 실습의 서버는 ${PORT} 하나입니다.`,
    });
  }
  run.current.session.connect(PORT);
  await run.advanceTo(run.nowMs + 1);
  if (!run.serverIsUp)
    throw new ControlError({ en: 'The Redis server is not running.', ko: 'Redis 서버가 실행 중이 아닙니다.' });
  run.current.note('info', { en: `Opened a new connection to ${PORT}.`, ko: `${PORT}에 새로 연결했습니다.` });
}
