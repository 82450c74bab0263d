import type { SummaryTable } from './table.ts';

export const KEYS: SummaryTable = {
  copy: [
    'Duplicates a key under another name or in another database.',
    '키를 다른 이름이나 다른 데이터베이스로 복사합니다.',
  ],
  del: ['Removes keys and tells how many existed.', '키를 삭제하고, 실제로 지운 개수를 알려 줍니다.'],
  dump: [
    'Packs a value into the binary form that RESTORE reads.',
    '값을 RESTORE가 읽을 수 있는 바이너리로 직렬화합니다.',
  ],
  exists: ['Counts how many of the named keys are there.', '지정한 키 중 몇 개가 있는지 셉니다.'],
  expire: ['Makes a key vanish after some seconds.', '지정한 초가 지나면 키가 사라지게 합니다.'],
  expireat: ['Makes a key vanish at a Unix time in seconds.', '지정한 Unix 시각(초)에 키가 사라지게 합니다.'],
  expiretime: ['Tells when a key will vanish, as Unix seconds.', '키가 만료되는 Unix 시각(초)을 알려 줍니다.'],
  keys: [
    'Lists every key that fits a pattern, while other clients wait.',
    '패턴에 맞는 키를 모두 나열합니다. 그동안 다른 클라이언트는 기다립니다.',
  ],
  migrate: ['Hands keys over to another server.', '키를 다른 서버로 옮깁니다.'],
  move: [
    'Sends a key to another database, unless the name is taken there.',
    '키를 다른 데이터베이스로 옮깁니다. 같은 이름이 있으면 옮기지 않습니다.',
  ],
  object: ['Looks at how a key is stored.', '키가 내부에 어떻게 저장되어 있는지 살펴봅니다.'],
  'object|encoding': [
    'Names the structure that holds a value in memory.',
    '값을 메모리에 담고 있는 내부 구조의 이름을 알려 줍니다.',
  ],
  'object|freq': [
    'Reads the usage counter that LFU eviction keeps for a key.',
    'LFU 정책이 기록한 키의 사용 빈도 카운터를 읽습니다.',
  ],
  'object|idletime': ['Tells how many seconds a key has gone unused.', '키가 몇 초 동안 쓰이지 않았는지 알려 줍니다.'],
  'object|refcount': ['Tells how many references share a value.', '값을 공유하는 참조가 몇 개인지 알려 줍니다.'],
  persist: ["Cancels a key's TTL, so that it stays.", '키의 TTL을 없애 만료되지 않게 합니다.'],
  pexpire: ['Makes a key vanish after some milliseconds.', '지정한 밀리초가 지나면 키가 사라지게 합니다.'],
  pexpireat: ['Makes a key vanish at a Unix time in milliseconds.', '지정한 Unix 시각(밀리초)에 키가 사라지게 합니다.'],
  pexpiretime: [
    'Tells when a key will vanish, as Unix milliseconds.',
    '키가 만료되는 Unix 시각(밀리초)을 알려 줍니다.',
  ],
  pttl: [
    'Tells the milliseconds a key has left: -1 for no TTL, -2 for no key.',
    '키의 남은 시간(밀리초)입니다. TTL이 없으면 -1, 키가 없으면 -2입니다.',
  ],
  randomkey: ['Picks any one key of this database.', '현재 데이터베이스에서 키 하나를 무작위로 고릅니다.'],
  rename: [
    'Gives a key a new name, replacing whatever had that name.',
    '키 이름을 바꿉니다. 같은 이름의 키가 있으면 덮어씁니다.',
  ],
  renamenx: ['Gives a key a new name, provided that the name is free.', '새 이름이 비어 있을 때만 키 이름을 바꿉니다.'],
  restore: ['Rebuilds a key from the output of DUMP.', 'DUMP 결과로 키를 복원합니다.'],
  scan: ['Walks the keys a few at a time, with a cursor.', '커서로 키를 조금씩 나누어 순회합니다.'],
  sort: [
    'Orders the items of a list, set or sorted set, and can save the result.',
    '리스트, Set, Sorted Set의 요소를 정렬하며, 결과를 저장할 수도 있습니다.',
  ],
  sort_ro: [
    'SORT without STORE, so that a replica can run it.',
    'STORE가 없는 SORT로, 레플리카에서도 실행할 수 있습니다.',
  ],
  touch: ['Marks keys as just used, without reading them.', '값을 읽지 않고 키를 방금 사용한 것으로 표시합니다.'],
  ttl: [
    'Tells the seconds a key has left: -1 for no TTL, -2 for no key.',
    '키의 남은 시간(초)입니다. TTL이 없으면 -1, 키가 없으면 -2입니다.',
  ],
  type: ['Tells which kind of value a key holds.', '키에 어떤 자료형의 값이 들어 있는지 알려 줍니다.'],
  unlink: [
    'Removes keys now and frees big values in the background.',
    '키를 즉시 지우고, 큰 값의 메모리는 백그라운드에서 해제합니다.',
  ],
  wait: [
    "Waits until enough replicas have this client's writes.",
    '이 클라이언트의 쓰기가 지정한 수의 레플리카에 전달될 때까지 기다립니다.',
  ],
  waitaof: [
    "Waits until this client's writes are safe in append-only files.",
    '이 클라이언트의 쓰기가 디스크의 AOF에 기록될 때까지 기다립니다.',
  ],
  multi: [
    'Opens a transaction: later commands queue up until EXEC.',
    '트랜잭션을 시작합니다. 이후 명령은 EXEC까지 큐에 쌓입니다.',
  ],
  exec: [
    'Runs the queued commands, with no other client in between.',
    '큐에 쌓인 명령을 다른 클라이언트가 끼어들지 못하게 한 번에 실행합니다.',
  ],
  discard: ['Throws away the commands queued since MULTI.', 'MULTI 이후 큐에 쌓인 명령을 버립니다.'],
  watch: [
    'Makes the next EXEC give up if these keys change first.',
    '지정한 키가 먼저 바뀌면 다음 EXEC가 실행되지 않게 합니다.',
  ],
  unwatch: ['Stops watching all keys.', '모든 키의 WATCH를 해제합니다.'],
};
