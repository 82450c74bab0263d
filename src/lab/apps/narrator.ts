import type { Outcome } from '../../sandbox/instance.ts';
import type { LogLevel } from '../../sandbox/messages.ts';
import type { Terminal } from '../terminal.ts';
import type { Datum } from '../views/probe.ts';
import type { TypedCall } from './call-syntax.ts';
import { describeStep } from './describe-step.ts';
import { cut, MAX_VALUE_CHARACTERS, showCall, showValue } from './show-value.ts';
import type { Step } from './step.ts';

const MAX_LINES_PER_INPUT = 100;
const UNHANDLED_ERROR = '[ioredis] Unhandled error event';

function showDatum(datum: Datum): string {
  if (datum === null) return '(nil)';
  if (typeof datum !== 'string') return `[${datum.slice(0, MAX_VALUE_CHARACTERS).map(showDatum).join(', ')}]`;
  return datum === '' ? "''" : datum;
}

const isAnswered = (step: Step): boolean => (step.target === 'redis' ? step.reply : step.answer) !== undefined;

/** Tells a terminal what the application does: each step as its answer arrives, `console` output, and results. */
export class Narrator {
  terminal: Terminal;
  private readonly unanswered = new Map<string, Step[]>();
  private readonly disconnected = new Set<string>();
  private lines = 0;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
  }

  beginInput(): void {
    this.lines = 0;
    this.disconnected.clear();
  }

  follow(step: Step): void {
    const steps = this.unanswered.get(step.instance) ?? [];
    if (steps.length <= MAX_LINES_PER_INPUT) this.unanswered.set(step.instance, [...steps, step]);
  }

  /** An answer has reached this instance. */
  heard(instance: string): void {
    const steps = this.unanswered.get(instance);
    if (steps === undefined || steps.length === 0) return;
    this.unanswered.set(
      instance,
      steps.filter((step) => !isAnswered(step)),
    );
    for (const step of steps.filter(isAnswered)) {
      const { text, result } = describeStep(step);
      this.say(`${instance}  ${text} → ${result?.error ? '(error) ' : ''}${cut(showDatum(result?.value ?? null))}`);
    }
  }

  forget(instance: string): void {
    this.unanswered.delete(instance);
  }

  log(instance: string, level: LogLevel, text: string): void {
    if (text.startsWith(UNHANDLED_ERROR)) this.noteDisconnected(instance);
    else this.say(`${instance}  console.${level}: ${cut(text)}`);
  }

  /** ioredis logs a stack trace for every attempt to reconnect. One line for each input is enough. */
  private noteDisconnected(instance: string): void {
    if (this.disconnected.has(instance)) return;
    this.disconnected.add(instance);
    this.terminal.note('info', {
      en: `ioredis on instance ${instance} reports a connection error.`,
      ko: `인스턴스 ${instance}의 ioredis에서 연결 오류가 발생했습니다.`,
    });
  }

  /** Results are few, so they are never left out. */
  result(terminal: Terminal, instance: string, call: TypedCall, outcome: Outcome, tookUs: number): void {
    const took = `(${(tookUs / 1000).toFixed(1)} ms)`;
    if ('value' in outcome) {
      terminal.report(`${instance}  ${showCall(call)} ⇒ ${showValue(outcome.value)} ${took}`);
      return;
    }
    const { text, line } = outcome.error;
    terminal.report(
      `${instance}  ${showCall(call)} ✗ ${cut(text)}${line ? ` at app.ts:${line}` : ''} ${took}`,
      'problem',
    );
  }

  private say(line: string): void {
    if (++this.lines <= MAX_LINES_PER_INPUT) this.terminal.report(line);
    if (this.lines !== MAX_LINES_PER_INPUT + 1) return;
    this.terminal.note('info', {
      en: 'Further steps and console output are left out until the next input.',
      ko: '이후의 단계와 console 출력은 다음 입력까지 생략합니다.',
    });
  }
}
