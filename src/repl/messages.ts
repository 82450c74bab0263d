import type { Localized } from '../catalog/localized.ts';
import { withCommas } from './present.ts';

export const MAX_REPEATS = 10_000;
export const MAX_REDIRECTS = 16;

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
  stopped: {
    en: 'Stopped. What was already sent stays done.',
    ko: '중단했습니다. 이미 보낸 명령은 되돌리지 않습니다.',
  },
  nobodyListens: {
    en: 'Nothing listens on that port: the server is down, or the port is wrong.',
    ko: '그 포트에서 대기 중인 서버가 없습니다. 서버가 내려갔거나 포트가 틀렸습니다.',
  },
  transactionLeft: {
    en: 'The redirect opened a new connection, so the transaction is gone and this command runs by itself.',
    ko: '리다이렉트로 새 연결을 열었으므로 트랜잭션은 사라졌고, 이 명령은 단독으로 실행됩니다.',
  },
  tooManyRedirects: {
    en: `Gave up after ${MAX_REDIRECTS} redirects: the nodes disagree about this slot. redis-cli --cluster check shows how.`,
    ko: `리다이렉트를 ${MAX_REDIRECTS}번 따라간 뒤 중단했습니다. 이 슬롯에 대한 노드들의 정보가 서로 다릅니다. redis-cli --cluster check로 확인하세요.`,
  },
  substitution: {
    en: "$(…) is a shell's syntax, which this terminal borrows. At a real redis-cli's prompt, paste the value instead.",
    ko: '$(…)는 셸 문법을 이 터미널에서 빌려 쓴 것입니다. 실제 redis-cli 프롬프트에서는 값을 직접 붙여 넣으세요.',
  },
} satisfies Record<string, Localized>;

export function repeated(times: number): Localized {
  return {
    en: `The leading number made redis-cli send the command ${withCommas(times)} times.`,
    ko: `맨 앞의 숫자 때문에 redis-cli가 명령을 ${withCommas(times)}번 보냈습니다.`,
  };
}

export function connectionRefused(port: number): Localized {
  return untranslated(`Could not connect to Redis at 127.0.0.1:${port}: Connection refused`);
}

export function untranslated(text: string): Localized {
  return { en: text, ko: text };
}

export function silence(port: number): Localized {
  return {
    en: `The server on ${port} has neither read the command nor refused it: it is busy, frozen or cut off. redis-cli waits until Ctrl+C.`,
    ko: `${port} 서버가 명령을 읽지도 거부하지도 않고 있습니다. 바쁘거나, 멈췄거나, 네트워크가 끊긴 상태입니다. redis-cli는 Ctrl+C를 누를 때까지 기다립니다.`,
  };
}

export function connectionLost(unreadable?: string): Localized {
  const error = `Error: ${unreadable === undefined ? 'Server closed the connection' : `Protocol error, ${unreadable}`}`;
  return { en: `${error}\nThe next command connects again.`, ko: `${error}\n다음 명령을 입력하면 다시 접속합니다.` };
}
