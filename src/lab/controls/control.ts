import type { Localized } from '../../catalog/localized.ts';
import { MAX_CLIENTS } from '../scenario.ts';

/** A line that starts with `:` and steers the lab, not Redis. */
export interface ControlInfo {
  readonly name: string;
  readonly usage: string;
  readonly summary: Localized;
}

/** Apart from the controls' code, so that the page can complete and explain them without the engine. */
export const CONTROLS = [
  {
    name: ':wait',
    usage: '10m',
    summary: { en: 'Move the clock forward (ms, s, m, h or d)', ko: '시계를 앞으로 돌립니다 (ms, s, m, h, d)' },
  },
  {
    name: ':client',
    usage: '2',
    summary: {
      en: 'Type as another client, opening it if needed',
      ko: '다른 클라이언트로 전환합니다. 없으면 새로 엽니다',
    },
  },
  { name: ':cancel', usage: '', summary: { en: 'Stop waiting, as Ctrl+C does', ko: 'Ctrl+C처럼 대기를 중단합니다' } },
  {
    name: ':bulk',
    usage: '1000 SET user:{n} {random:100}',
    summary: {
      en: 'Run a write many times; {n} counts from 1 and {random:100} draws from 1 to 100',
      ko: '쓰기 명령을 여러 번 실행합니다. {n}은 1부터 증가하고 {random:100}은 1~100의 난수입니다',
    },
  },
  {
    name: ':traffic',
    usage: '[start|stop|report] NAME',
    summary: { en: 'Run a workload; alone, list them', ko: '워크로드를 실행합니다. 이름이 없으면 목록을 보여 줍니다' },
  },
  {
    name: ':call',
    usage: '[A] addFriend("1", "b")',
    summary: {
      en: 'Call the application; & joins simultaneous calls',
      ko: '애플리케이션의 함수를 호출합니다. &로 이으면 동시에 실행합니다',
    },
  },
  {
    name: ':code',
    usage: '"source"',
    summary: { en: 'Deploy code to every instance', ko: '모든 인스턴스에 코드를 배포합니다' },
  },
  { name: ':sql', usage: 'SELECT …', summary: { en: 'Query the SQL database', ko: 'SQL 데이터베이스에 질의합니다' } },
  {
    name: ':kill',
    usage: '[PORT|A] [host]',
    summary: { en: 'Kill Redis, an instance, or the power', ko: 'Redis나 인스턴스를 강제 종료하거나 전원을 끕니다' },
  },
  {
    name: ':restart',
    usage: '[PORT|A]',
    summary: { en: 'Start Redis or an instance again', ko: 'Redis나 인스턴스를 다시 시작합니다' },
  },
  {
    name: ':freeze',
    usage: '[PORT|A] [5s]',
    summary: { en: 'Pause Redis or an instance', ko: 'Redis나 인스턴스를 잠시 멈춥니다' },
  },
  { name: ':thaw', usage: '[PORT|A|all]', summary: { en: 'End a freeze', ko: '멈춘 프로세스를 재개합니다' } },
  {
    name: ':log',
    usage: '[PORT] [100]',
    summary: { en: "Show the end of the server's log", ko: '서버 로그의 마지막 부분을 보여 줍니다' },
  },
  {
    name: ':conf',
    usage: '[PORT] ["text"]',
    summary: { en: 'Show or replace redis.conf', ko: 'redis.conf를 보여 주거나 교체합니다' },
  },
  {
    name: ':disk',
    usage: '[PORT] [full|read-only|fix]',
    summary: { en: "Show, break or fix the server's disk", ko: '서버의 디스크를 보여 주거나, 고장 내거나, 복구합니다' },
  },
  {
    name: ':outside',
    usage: 'PING',
    summary: { en: 'Send a command from another machine', ko: '외부 머신에서 명령을 보냅니다' },
  },
  { name: ':connect', usage: 'PORT', summary: { en: 'Open a new connection', ko: '새로 연결합니다' } },
  { name: ':nodes', usage: '', summary: { en: 'List the nodes and their roles', ko: '노드와 역할을 보여 줍니다' } },
  {
    name: ':add',
    usage: '[node|replica|sentinel] [ZONE]',
    summary: { en: 'Start one more node', ko: '노드를 하나 더 시작합니다' },
  },
  {
    name: ':partition',
    usage: '7001 client1 | 7002 7003',
    summary: {
      en: 'Cut the links between the sides; a lone side is cut from the other nodes',
      ko: '양쪽 사이의 링크를 끊습니다. 한쪽만 적으면 나머지 노드와 끊습니다',
    },
  },
  { name: ':delay', usage: '7001 7002 200ms', summary: { en: 'Slow a link down', ko: '링크를 느리게 만듭니다' } },
  {
    name: ':heal',
    usage: '[7001 7002]',
    summary: { en: 'Mend every link, or one', ko: '모든 링크 또는 링크 하나를 복구합니다' },
  },
  {
    name: ':step',
    usage: '',
    summary: { en: "Move the clock to the nodes' next event", ko: '노드의 다음 이벤트까지 시계를 돌립니다' },
  },
  {
    name: ':rewind',
    usage: '12s|-5s',
    summary: {
      en: 'Go back to a time, or by a time; :undo returns',
      ko: '그 시점으로, 또는 그만큼 되감습니다. :undo로 돌아올 수 있습니다',
    },
  },
  {
    name: ':answer',
    usage: 'CAUSE',
    summary: { en: 'Name the cause in a drill', ko: '장애 훈련에서 원인을 답합니다' },
  },
  { name: ':undo', usage: '', summary: { en: 'Take back the last input', ko: '마지막 입력을 되돌립니다' } },
  {
    name: ':reset',
    usage: '',
    summary: {
      en: 'Start again; :undo brings the work back',
      ko: '처음부터 다시 시작합니다. :undo로 되살릴 수 있습니다',
    },
  },
  { name: ':help', usage: '', summary: { en: 'List these controls', ko: '이 제어 명령 목록을 보여 줍니다' } },
] as const satisfies readonly ControlInfo[];

export type ControlName = (typeof CONTROLS)[number]['name'];

/** A control's name in lower case, and the rest of its line. */
export function splitControl(line: string): [name: string, rest: string] {
  const [, name = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  return [name.toLowerCase(), rest];
}

/** The client that a line switches to, if it is a valid `:client`. */
export function clientNamed(line: string): number | undefined {
  const [name, rest] = splitControl(line);
  return name === ':client' && /^[1-9]$/.test(rest) && Number(rest) <= MAX_CLIENTS ? Number(rest) : undefined;
}

/** Refuses a control, in words for the learner. */
export class ControlError extends Error {
  readonly text: Localized;

  constructor(text: Localized) {
    super(text.en);
    this.text = text;
  }
}
