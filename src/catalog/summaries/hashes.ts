import type { SummaryTable } from './table.ts';

export const HASHES: SummaryTable = {
  hdel: ['Removes fields from a hash.', '해시에서 필드를 삭제합니다.'],
  hexists: ['Tells whether a hash has a field.', '해시에 필드가 있는지 알려 줍니다.'],
  hexpire: ['Makes hash fields vanish after some seconds.', '지정한 초가 지나면 해시 필드가 사라지게 합니다.'],
  hexpireat: [
    'Makes hash fields vanish at a Unix time in seconds.',
    '지정한 Unix 시각(초)에 해시 필드가 사라지게 합니다.',
  ],
  hexpiretime: [
    'Tells when hash fields will vanish, as Unix seconds.',
    '해시 필드가 만료되는 Unix 시각(초)을 알려 줍니다.',
  ],
  hget: ['Reads one field of a hash.', '해시의 필드 하나를 읽습니다.'],
  hgetall: ['Reads a whole hash, each field followed by its value.', '해시 전체를 필드, 값 순서로 읽습니다.'],
  hgetdel: ['Reads hash fields and removes them in one step.', '해시 필드를 읽으면서 동시에 삭제합니다.'],
  hgetex: ['Reads hash fields and changes their TTL in one step.', '해시 필드를 읽으면서 동시에 TTL을 바꿉니다.'],
  hincrby: ['Adds a whole number to a hash field.', '해시 필드에 정수를 더합니다.'],
  hincrbyfloat: ['Adds a decimal number to a hash field.', '해시 필드에 실수를 더합니다.'],
  hkeys: ['Lists the field names of a hash.', '해시의 필드 이름을 나열합니다.'],
  hlen: ['Counts the fields of a hash.', '해시의 필드 수를 셉니다.'],
  hmget: ['Reads several fields of a hash.', '해시의 여러 필드를 읽습니다.'],
  hmset: [
    'The old way to write several hash fields, which HSET now does.',
    '여러 해시 필드를 저장하던 예전 명령입니다. 지금은 HSET을 씁니다.',
  ],
  hpersist: ['Cancels the TTL of hash fields.', '해시 필드의 TTL을 없앱니다.'],
  hpexpire: [
    'Makes hash fields vanish after some milliseconds.',
    '지정한 밀리초가 지나면 해시 필드가 사라지게 합니다.',
  ],
  hpexpireat: [
    'Makes hash fields vanish at a Unix time in milliseconds.',
    '지정한 Unix 시각(밀리초)에 해시 필드가 사라지게 합니다.',
  ],
  hpexpiretime: [
    'Tells when hash fields will vanish, as Unix milliseconds.',
    '해시 필드가 만료되는 Unix 시각(밀리초)을 알려 줍니다.',
  ],
  hpttl: ['Tells the milliseconds that hash fields have left.', '해시 필드의 남은 시간(밀리초)을 알려 줍니다.'],
  hrandfield: ['Picks fields of a hash by chance.', '해시에서 필드를 무작위로 고릅니다.'],
  hscan: ['Walks a hash a few fields at a time, with a cursor.', '커서로 해시의 필드를 조금씩 나누어 순회합니다.'],
  hset: ['Writes hash fields and tells how many are new.', '해시 필드를 저장하고, 새로 생긴 필드 수를 알려 줍니다.'],
  hsetex: ['Writes hash fields and their TTL in one step.', '해시 필드와 TTL을 한 번에 저장합니다.'],
  hsetnx: ['Writes a hash field, provided that it is not there yet.', '필드가 없을 때만 해시 필드를 저장합니다.'],
  hstrlen: ['Measures the value of a hash field in bytes.', '해시 필드 값의 길이를 바이트 단위로 알려 줍니다.'],
  httl: ['Tells the seconds that hash fields have left.', '해시 필드의 남은 시간(초)을 알려 줍니다.'],
  hvals: ['Lists the values of a hash, without their fields.', '필드 이름 없이 해시의 값만 나열합니다.'],
};
