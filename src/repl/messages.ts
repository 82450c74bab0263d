import type { Localized } from '../catalog/localized.ts';
import { withCommas } from './present.ts';

export const MAX_REPEATS = 10_000;

/** What the session says for itself. redis-cli's own error lines stay in English, so that they can be searched for. */
export const MESSAGES = {
  quit: {
    en: 'In redis-cli, this leaves the program. Here the terminal stays open.',
    ko: 'redis-cli에서는 프로그램을 종료하는 명령입니다. 여기서는 터미널이 그대로 유지됩니다.',
  },
  tooManyRepeats: {
    en: `A leading number repeats a command, here at most ${withCommas(MAX_REPEATS)} times. Nothing was sent.`,
    ko: `맨 앞의 숫자는 반복 횟수이며, 여기서는 ${withCommas(MAX_REPEATS)}번까지 가능합니다. 아무것도 보내지 않았습니다.`,
  },
  badRepeat: {
    en: 'A number before a command says how many times to send it, so it must be 1 or more.',
    ko: '명령 앞의 숫자는 반복 횟수이므로 1 이상이어야 합니다.',
  },
  badAddress: {
    en: 'Only simulated servers can be reached from here, as in CONNECT 127.0.0.1 6379.',
    ko: '여기서는 시뮬레이션 서버에만 접속할 수 있습니다. 예: CONNECT 127.0.0.1 6379',
  },
  connectionInUse: {
    en: 'This client is in a transaction or a subscription. End that first, or use another client.',
    ko: '이 클라이언트는 트랜잭션이나 구독 중입니다. 먼저 끝내거나 다른 클라이언트를 사용하세요.',
  },
  subscribed: {
    en: 'Reading messages. Publish from another client, or press Ctrl+C to stop.',
    ko: '메시지를 기다립니다. 다른 클라이언트에서 발행해 보세요. 그만두려면 Ctrl+C를 누릅니다.',
  },
  monitoring: {
    en: 'Showing every command that other clients run. Press Ctrl+C to stop.',
    ko: '다른 클라이언트가 실행하는 명령을 모두 보여 줍니다. 그만두려면 Ctrl+C를 누릅니다.',
  },
  cancelled: {
    en: 'Cancelled. This client dropped its connection and opened a new one.',
    ko: '취소했습니다. 기존 연결을 끊고 새로 접속했습니다.',
  },
} satisfies Record<string, Localized>;

export function repeated(times: number): Localized {
  return {
    en: `The leading number made redis-cli send the command ${withCommas(times)} times.`,
    ko: `맨 앞의 숫자 때문에 redis-cli가 명령을 ${withCommas(times)}번 보냈습니다.`,
  };
}

export function connectionRefused(port: number): Localized {
  const text = `Could not connect to Redis at 127.0.0.1:${port}: Connection refused`;
  return { en: text, ko: text };
}

export function connectionLost(unreadable?: string): Localized {
  const error = `Error: ${unreadable === undefined ? 'Server closed the connection' : `Protocol error, ${unreadable}`}`;
  return { en: `${error}\nThe next command connects again.`, ko: `${error}\n다음 명령을 입력하면 다시 접속합니다.` };
}
