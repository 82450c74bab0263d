import type { Language } from '../../catalog/localized.ts';
import type { FaultName } from '../faults.ts';
import type { Run } from '../run.ts';
import { MAX_CLIENTS } from '../scenario.ts';
import { bulk } from './bulk.ts';
import { CONTROLS, ControlError, type ControlName, clientNamed, splitControl } from './control.ts';
import type { LinkFaultName } from './links.ts';
import { wait } from './wait.ts';

type Action = (run: Run, rest: string) => void | Promise<void>;

// `:undo` and `:reset` replace the whole run, so `Lab` acts on them. They get here only with words after them.
const takesNothing: Action = () => {
  throw new ControlError({ en: 'This control takes nothing after its name.', ko: '이 제어 명령에는 인자가 없습니다.' });
};

const fault =
  (name: FaultName): Action =>
  async (run, rest) =>
    (await import('./processes.ts')).disturb(run, name, rest);

const linkFault =
  (name: LinkFaultName): Action =>
  async (run, rest) =>
    (await import('./links.ts')).changeLinks(run, name, rest);

const ACTIONS: Readonly<Record<ControlName, Action>> = {
  ':wait': wait,
  ':client': switchClient,
  ':cancel': cancel,
  ':bulk': bulk,
  ':traffic': async (run, rest) => (await import('./traffic.ts')).traffic(run, rest),
  ':call': async (run, rest) => (await import('./app.ts')).call(run, rest),
  ':code': async (run, rest) => (await import('./app.ts')).code(run, rest),
  ':sql': async (run, rest) => (await import('./sql.ts')).sql(run, rest),
  ':kill': fault(':kill'),
  ':restart': fault(':restart'),
  ':freeze': fault(':freeze'),
  ':thaw': fault(':thaw'),
  ':log': async (run, rest) => (await import('./machine.ts')).log(run, rest),
  ':conf': async (run, rest) => (await import('./machine.ts')).conf(run, rest),
  ':disk': async (run, rest) => (await import('./machine.ts')).disk(run, rest),
  ':outside': async (run, rest) => (await import('./machine.ts')).outside(run, rest),
  ':connect': async (run, rest) => (await import('./processes.ts')).connect(run, rest),
  ':nodes': async (run, rest) => (await import('./nodes.ts')).listNodes(run, rest),
  ':add': async (run, rest) => (await import('./add.ts')).add(run, rest),
  ':partition': linkFault(':partition'),
  ':delay': linkFault(':delay'),
  ':heal': linkFault(':heal'),
  ':step': async (run, rest) => (await import('./time-travel.ts')).step(run, rest),
  ':rewind': async (run, rest) => (await import('./time-travel.ts')).rewind(run, rest),
  ':answer': async (run, rest) => (await import('./answer.ts')).answer(run, rest),
  ':undo': takesNothing,
  ':reset': takesNothing,
  ':help': help,
};

export async function runControl(run: Run, line: string): Promise<void> {
  const [name, rest] = splitControl(line);
  // A switch of client shows as the next line appearing in another terminal.
  if (clientNamed(line) === undefined) run.echo(line);
  try {
    await (ACTIONS[name as ControlName] ?? unknown)(run, rest);
  } catch (error) {
    if (!(error instanceof ControlError)) throw error;
    run.complain(error.text);
  }
}

function switchClient(run: Run, rest: string): void {
  const number = clientNamed(`:client ${rest}`);
  if (number === undefined) {
    throw new ControlError({
      en: `Give a number from 1 to ${MAX_CLIENTS}, such as :client 2.`,
      ko: `:client 2처럼 1부터 ${MAX_CLIENTS}까지의 번호를 적어 주세요.`,
    });
  }
  run.current = run.terminal(number);
}

async function cancel(run: Run): Promise<void> {
  run.current.session.cancel();
  await run.advanceTo(run.nowMs + 1);
}

function help(run: Run): void {
  const list = (language: Language): string =>
    CONTROLS.map(({ name, usage, summary }) => `${`${name} ${usage}`.trim()}\n    ${summary[language]}`).join('\n');
  run.current.note('info', { en: list('en'), ko: list('ko') });
}

function unknown(): void {
  const names = CONTROLS.map(({ name }) => name).join(', ');
  throw new ControlError({
    en: `No such control. There are: ${names}.`,
    ko: `없는 제어 명령입니다. 사용할 수 있는 명령: ${names}`,
  });
}
