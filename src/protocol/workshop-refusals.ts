import type { Words } from './hand-in.ts';

/** Every reason for which a room turns a request down. With `retry`, the same request can succeed a little later. */
export const REFUSALS = {
  version: {
    en: 'This page and the server are of different versions. Reload the page.',
    ko: '페이지와 서버의 버전이 다릅니다. 페이지를 새로 고쳐 주세요.',
  },
  malformed: { en: 'The server did not understand the request.', ko: '서버가 요청을 이해하지 못했습니다.' },
  forbidden: { en: 'You may not do that in this room.', ko: '이 방에서 허용되지 않는 동작입니다.' },
  'wrong-code': {
    en: 'That code is not right. Check it and try again.',
    ko: '코드가 맞지 않습니다. 다시 확인해 주세요.',
  },
  'wrong-token': {
    en: 'This room does not know you. Join again, or enter your rejoin code.',
    ko: '이 방에 참가한 기록이 없습니다. 다시 참가하거나 재참가 코드를 입력해 주세요.',
  },
  'wrong-secret': { en: 'This is not the instructor link of this room.', ko: '이 방의 강사 링크가 아닙니다.' },
  locked: { en: 'The instructor has locked the room.', ko: '강사가 방을 잠갔습니다.' },
  'room-full': { en: 'The room is full.', ko: '방의 정원이 찼습니다.' },
  'not-found': {
    en: 'The room has no such lesson, exercise, option or learner.',
    ko: '이 방에 없는 레슨, 연습 문제, 선택지 또는 학습자입니다.',
  },
  'question-closed': { en: 'That question is closed.', ko: '마감된 질문입니다.' },
  'storage-full': {
    en: 'The room cannot store any more of this. Work in this browser is kept.',
    ko: '방에 더 저장할 수 없습니다. 이 브라우저의 작업은 그대로 남아 있습니다.',
  },
  'too-fast': { en: 'Too many requests. Wait a moment.', ko: '요청이 너무 많습니다. 잠시 기다려 주세요.', retry: true },
  busy: { en: 'Too many connections are waiting.', ko: '대기 중인 연결이 너무 많습니다.', retry: true },
  'too-many-tabs': {
    en: 'The room is open in too many other tabs. Reload to use this one.',
    ko: '너무 많은 탭에서 방이 열려 있습니다. 이 탭을 쓰려면 새로 고쳐 주세요.',
  },
  removed: { en: 'The instructor has removed you from the room.', ko: '강사가 방에서 내보냈습니다.' },
  deleted: { en: 'The instructor has deleted the room.', ko: '강사가 방을 삭제했습니다.' },
} as const satisfies Record<string, Words & { retry?: true }>;

export type Reason = keyof typeof REFUSALS;
