import type { Localized } from '../../catalog/localized.ts';

export const TEXT = {
  description: {
    en: 'Type a Redis command and press Enter. Tab completes it. To leave the terminal, press Shift+Tab, Tab on an empty line, or Escape and then Tab.',
    ko: 'Redis 명령을 입력하고 Enter를 누릅니다. Tab은 자동 완성입니다. 터미널에서 나가려면 Shift+Tab을 누르거나, 빈 줄에서 Tab을 누르거나, Esc 다음에 Tab을 누릅니다.',
  },
  transcript: { en: 'Transcript', ko: '실행 기록' },
  continues: { en: '… The rest is in the transcript.', ko: '… 나머지는 실행 기록에 있습니다.' },
  placeholder: { en: 'Redis command', ko: 'Redis 명령' },
  older: { en: 'Previous command', ko: '이전 명령' },
  newer: { en: 'Next command', ko: '다음 명령' },
  send: { en: 'Send', ko: '전송' },
  cancel: { en: 'Cancel', ko: '취소' },
  waiting: { en: 'Waiting for Redis…', ko: 'Redis를 기다리는 중…' },
} satisfies Record<string, Localized>;
