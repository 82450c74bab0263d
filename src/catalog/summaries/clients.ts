import type { SummaryTable } from './table.ts';

export const CLIENTS: SummaryTable = {
  auth: ['Logs this connection in.', '현재 연결을 인증합니다.'],
  client: ['Looks at and controls connections.', '클라이언트 연결을 살펴보고 제어합니다.'],
  'client|caching': [
    'Opts the next command in to, or out of, key tracking.',
    '다음 명령에 키 추적을 적용할지 정합니다.',
  ],
  'client|getname': ["Reads this connection's name.", '현재 연결의 이름을 읽습니다.'],
  'client|getredir': [
    "Tells which client receives this one's invalidations.",
    '이 연결의 무효화 알림을 받는 클라이언트를 알려 줍니다.',
  ],
  'client|id': ["Tells this connection's number.", '현재 연결의 ID를 알려 줍니다.'],
  'client|info': ['Describes this connection in one line.', '현재 연결의 상태를 한 줄로 보여 줍니다.'],
  'client|kill': ['Disconnects the clients that fit a filter.', '조건에 맞는 클라이언트의 연결을 끊습니다.'],
  'client|list': ['Describes every connection, one to a line.', '모든 연결의 상태를 한 줄씩 보여 줍니다.'],
  'client|no-evict': [
    'Spares this connection when clients use too much memory.',
    '클라이언트 메모리가 한도를 넘어도 이 연결은 끊지 않게 합니다.',
  ],
  'client|no-touch': [
    "Keeps this connection's commands from counting as use of a key.",
    '이 연결의 명령이 키의 LRU/LFU 기록을 바꾸지 않게 합니다.',
  ],
  'client|pause': [
    'Holds back all commands, or only writes, for a while.',
    '일정 시간 동안 모든 명령 또는 쓰기 명령을 멈춰 둡니다.',
  ],
  'client|reply': ['Turns replies to this connection off and on.', '이 연결에 대한 응답을 끄거나 켭니다.'],
  'client|setinfo': [
    'Records which library this connection comes from.',
    '이 연결이 사용하는 라이브러리 정보를 기록합니다.',
  ],
  'client|setname': ['Labels this connection for CLIENT LIST.', 'CLIENT LIST에 표시될 연결 이름을 붙입니다.'],
  'client|tracking': [
    'Asks to be told when keys that this client has read change.',
    '이 클라이언트가 읽은 키가 바뀌면 알림을 받도록 설정합니다.',
  ],
  'client|trackinginfo': ["Shows this connection's tracking settings.", '현재 연결의 키 추적 설정을 보여 줍니다.'],
  'client|unblock': [
    'Wakes a client that waits in a blocking command.',
    '블로킹 명령으로 대기 중인 클라이언트를 깨웁니다.',
  ],
  'client|unpause': ['Ends a CLIENT PAUSE early.', 'CLIENT PAUSE를 일찍 끝냅니다.'],
  echo: ['Sends your text back.', '보낸 문자열을 그대로 돌려줍니다.'],
  hello: ['Chooses RESP2 or RESP3, and describes the server.', 'RESP2와 RESP3 중 하나를 고르고 서버 정보를 받습니다.'],
  ping: ['Checks that the server answers.', '서버가 응답하는지 확인합니다.'],
  quit: ['Asks the server to hang up.', '서버에 연결 종료를 요청합니다.'],
  reset: ['Puts this connection back as it was when new.', '현재 연결을 처음 접속한 상태로 되돌립니다.'],
  select: [
    'Switches this connection to another numbered database.',
    '현재 연결이 사용할 데이터베이스 번호를 바꿉니다.',
  ],
  eval: [
    'Runs a Lua script on the server, with nothing else in between.',
    '서버에서 Lua 스크립트를 원자적으로 실행합니다.',
  ],
  eval_ro: ['EVAL for a script that may not write.', '쓰기가 금지된 스크립트를 실행하는 EVAL입니다.'],
  evalsha: ['Runs a script that the server already has, by its SHA1.', '서버에 캐시된 스크립트를 SHA1로 실행합니다.'],
  evalsha_ro: ['EVALSHA for a script that may not write.', '쓰기가 금지된 스크립트를 실행하는 EVALSHA입니다.'],
  fcall: ['Calls a function from a loaded library.', '로드된 라이브러리의 함수를 호출합니다.'],
  fcall_ro: ['FCALL for a function that may not write.', '읽기 전용 함수를 호출하는 FCALL입니다.'],
  function: ['Manages libraries of server-side functions.', '서버 측 함수 라이브러리를 관리합니다.'],
  'function|delete': ['Removes one library.', '라이브러리 하나를 삭제합니다.'],
  'function|dump': [
    'Packs all libraries for FUNCTION RESTORE.',
    '모든 라이브러리를 FUNCTION RESTORE용으로 직렬화합니다.',
  ],
  'function|flush': ['Removes every library.', '라이브러리를 모두 삭제합니다.'],
  'function|kill': [
    'Stops the running function, if it has not written yet.',
    '실행 중인 함수가 아직 쓰기 전이면 중단합니다.',
  ],
  'function|list': ['Shows the libraries and their functions.', '라이브러리와 그 안의 함수를 보여 줍니다.'],
  'function|load': ['Installs a library from its source code.', '소스 코드로 라이브러리를 등록합니다.'],
  'function|restore': [
    'Installs libraries from the output of FUNCTION DUMP.',
    'FUNCTION DUMP 결과로 라이브러리를 복원합니다.',
  ],
  'function|stats': [
    'Shows the running function and how many are loaded.',
    '실행 중인 함수와 로드된 함수의 수를 보여 줍니다.',
  ],
  script: ['Manages the cache of Lua scripts.', 'Lua 스크립트 캐시를 관리합니다.'],
  'script|debug': ['Turns the Lua debugger on or off for this connection.', '현재 연결의 Lua 디버거를 켜거나 끕니다.'],
  'script|exists': [
    'Tells which of these SHA1s the server has a script for.',
    '지정한 SHA1의 스크립트가 캐시에 있는지 알려 줍니다.',
  ],
  'script|flush': ['Empties the script cache.', '스크립트 캐시를 비웁니다.'],
  'script|kill': [
    'Stops the running script, if it has not written yet.',
    '실행 중인 스크립트가 아직 쓰기 전이면 중단합니다.',
  ],
  'script|load': [
    'Caches a script without running it, and tells its SHA1.',
    '스크립트를 실행하지 않고 캐시한 뒤 SHA1을 알려 줍니다.',
  ],
};
