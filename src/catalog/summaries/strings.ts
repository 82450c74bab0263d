import type { SummaryTable } from './table.ts';

export const STRINGS: SummaryTable = {
  append: [
    'Adds text to the end of a string, starting one if needed.',
    '문자열 끝에 내용을 덧붙입니다. 키가 없으면 새로 만듭니다.',
  ],
  decr: ['Takes 1 from a counter.', '카운터를 1 줄입니다.'],
  decrby: ['Takes a whole number from a counter.', '카운터를 지정한 정수만큼 줄입니다.'],
  get: ['Reads a string, or nil if the key is missing.', '문자열을 읽습니다. 키가 없으면 nil입니다.'],
  getdel: ['Reads a string and removes it in one step.', '문자열을 읽으면서 동시에 삭제합니다.'],
  getex: ['Reads a string and changes its TTL in one step.', '문자열을 읽으면서 동시에 TTL을 바꿉니다.'],
  getrange: ['Reads the bytes of a string between two offsets.', '문자열에서 두 오프셋 사이의 바이트를 읽습니다.'],
  getset: ['Swaps in a new string and gives back the old one.', '새 문자열을 저장하고 이전 값을 돌려줍니다.'],
  incr: ['Adds 1 to a counter, which starts from 0.', '카운터를 1 늘립니다. 키가 없으면 0에서 시작합니다.'],
  incrby: ['Adds a whole number to a counter.', '카운터에 정수를 더합니다.'],
  incrbyfloat: ['Adds a decimal number to a counter.', '카운터에 실수를 더합니다.'],
  lcs: ['Compares two strings for the longest subsequence they share.', '두 문자열의 최장 공통 부분 수열을 구합니다.'],
  mget: ['Reads several strings in one round trip.', '여러 문자열을 한 번의 왕복으로 읽습니다.'],
  mset: ['Writes several strings in one step.', '여러 문자열을 한 번에 저장합니다.'],
  msetnx: [
    'Writes several strings, or none if any of the keys exists.',
    '여러 문자열을 저장하되, 키가 하나라도 있으면 아무것도 저장하지 않습니다.',
  ],
  psetex: ['Writes a string with a TTL in milliseconds.', '문자열을 밀리초 단위 TTL과 함께 저장합니다.'],
  set: [
    'Stores a string under a key, replacing any value and, by default, its TTL.',
    '키에 문자열을 저장합니다. 기존 값을 덮어쓰고, 기본적으로 TTL도 지웁니다.',
  ],
  setex: ['Writes a string with a TTL in seconds.', '문자열을 초 단위 TTL과 함께 저장합니다.'],
  setnx: ['Writes a string, provided that the key is free.', '키가 없을 때만 문자열을 저장합니다.'],
  setrange: [
    'Writes over a string from a byte offset, padding with zero bytes.',
    '지정한 오프셋부터 문자열을 덮어씁니다. 빈 구간은 0 바이트로 채웁니다.',
  ],
  strlen: ['Measures a string in bytes.', '문자열의 길이를 바이트 단위로 알려 줍니다.'],
  substr: ['The old name of GETRANGE.', 'GETRANGE의 예전 이름입니다.'],
  bitcount: ['Tells how many bits of a bitmap are 1.', '비트맵에서 1인 비트의 개수를 셉니다.'],
  bitfield: [
    'Reads, writes and increments small integers packed in a string.',
    '문자열에 촘촘히 담은 작은 정수를 읽고, 쓰고, 증가시킵니다.',
  ],
  bitfield_ro: [
    'BITFIELD with reads only, so that a replica can run it.',
    '읽기만 하는 BITFIELD로, 레플리카에서도 실행할 수 있습니다.',
  ],
  bitop: [
    'Combines bitmaps with AND, OR, XOR or NOT into a key.',
    '비트맵에 AND, OR, XOR, NOT을 적용해 키에 저장합니다.',
  ],
  bitpos: ['Locates the first 1, or the first 0, of a bitmap.', '비트맵에서 처음 나오는 1 또는 0의 위치를 찾습니다.'],
  getbit: ['Reads one bit of a bitmap.', '비트맵의 비트 하나를 읽습니다.'],
  setbit: ['Turns one bit on or off, and tells what it was.', '비트 하나를 켜거나 끄고, 이전 값을 알려 줍니다.'],
  pfadd: [
    'Shows items to a HyperLogLog, which estimates unique counts.',
    '고유 개수를 추정하는 HyperLogLog에 항목을 반영합니다.',
  ],
  pfcount: [
    'Estimates how many different items HyperLogLogs have seen.',
    'HyperLogLog에 반영된 고유 항목 수를 추정합니다.',
  ],
  pfdebug: [
    "Exposes the insides of a HyperLogLog, for Redis's own tests.",
    'HyperLogLog의 내부를 보여 주는 Redis 자체 테스트용 명령입니다.',
  ],
  pfmerge: ['Folds several HyperLogLogs into one.', '여러 HyperLogLog를 하나로 합칩니다.'],
  pfselftest: [
    "Checks the HyperLogLog code, for Redis's own tests.",
    'HyperLogLog 구현을 점검하는 Redis 자체 테스트용 명령입니다.',
  ],
};
