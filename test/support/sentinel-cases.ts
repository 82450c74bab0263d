/** Nothing listens on port 0, and a Sentinel does not even try it. */
export const LONELY_CONF = `sentinel myid ${'a'.repeat(40)}\nsentinel monitor m 127.0.0.1 0 2\n`;

const NO_SUCH_MASTER = '-ERR No such master with that name';
const unknownOption = (command: string, option: string) =>
  `-ERR Unknown option or number of arguments for SENTINEL ${command} '${option}'`;
const invalid = (command: string, option: string, value: string) =>
  `-ERR Invalid argument '${value}' for SENTINEL ${command} '${option}'`;
const master = (type: string, downAfter: number, timeout: number, syncs: number) =>
  `${type} name m ip 127.0.0.1 port 0 runid  flags master,disconnected link-pending-commands 0 link-refcount 1 last-ping-sent AGE last-ok-ping-reply AGE last-ping-reply AGE down-after-milliseconds ${downAfter} info-refresh 0 role-reported master role-reported-time AGE config-epoch 0 num-slaves 0 num-other-sentinels 0 quorum 2 failover-timeout ${timeout} parallel-syncs ${syncs}`;
const ASK = 'SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1';

/** A reply's bytes on one line, without the lengths of its strings, and without what depends on the moment. */
export const inOneLine = (raw: string) =>
  raw
    .replace(/^[$=]\d+\r\n/gm, '')
    .replaceAll('\r\n', ' ')
    .replace(/(last-[a-z-]+|role-reported-time) \d+/g, '$1 AGE')
    .replace(/ id :\d+/, ' id :ID')
    .trimEnd();

/** Lines for one connection to a Sentinel with `LONELY_CONF`, and what Redis 8.0.2 answers. */
export const SENTINEL_CASES: [line: string, reply: string][] = [
  ['SET k v', "-ERR unknown command 'SET', with args beginning with: 'k' 'v'"],
  ['CONFIG GET save', "-ERR unknown command 'CONFIG', with args beginning with: 'GET' 'save'"],
  ['JSON.GET k', "-ERR unknown command 'JSON.GET', with args beginning with: 'k'"],
  ['CLIENT NO-TOUCH on', "-ERR unknown subcommand 'NO-TOUCH'. Try CLIENT HELP."],
  ['SENTINEL', "-ERR wrong number of arguments for 'sentinel' command"],
  ['SENTINEL foo', "-ERR unknown subcommand 'foo'. Try SENTINEL HELP."],
  ['PING', '+PONG'],
  ['ROLE', '*2 sentinel *1 m'],
  ['HELLO', '*12 server redis version 8.0.2 proto :2 id :ID mode sentinel modules *0'],
  ['COMMAND COUNT', ':15'],
  [
    'COMMAND INFO get sentinel|myid',
    '*2 $-1 *10 sentinel|myid :2 *1 +admin :0 :0 :0 *3 +@admin +@slow +@dangerous *0 *0 *0',
  ],
  ['COMMAND GETKEYS GET k', '-ERR Invalid command specified'],
  ['ACL CAT string', '*0'],
  ['ACL SETUSER app +get', "-ERR Error in ACL SETUSER modifier '+get': Unknown command or category name in ACL"],
  ['ACL SETUSER app +sentinel|masters', '+OK'],
  ['ACL DRYRUN app SENTINEL MASTERS', '+OK'],
  ['ACL DRYRUN app SENTINEL MYID', "User app has no permissions to run the 'sentinel|myid' command"],
  ['INFO keyspace', ''],
  ['PUBLISH news hi', '-ERR Only HELLO messages are accepted by Sentinel instances.'],
  ['PUBLISH __sentinel__:hello nonsense', ':1'],
  ['SHUTDOWN ABORT', '-ERR No shutdown in progress.'],
  ['SHUTDOWN soon', '-ERR syntax error'],
  ...['MASTER', 'REPLICAS', 'SLAVES', 'SENTINELS', 'CKQUORUM', 'FAILOVER', 'REMOVE'].map((word): [string, string] => [
    `SENTINEL ${word} nope`,
    NO_SUCH_MASTER,
  ]),
  ['SENTINEL SET nope quorum 1', NO_SUCH_MASTER],
  ['SENTINEL MYID', 'a'.repeat(40)],
  ['SENTINEL MASTER m', master('*40', 30_000, 180_000, 1)],
  ['SENTINEL REPLICAS m', '*0'],
  ['SENTINEL PENDING-SCRIPTS', '*0'],
  ['SENTINEL GET-MASTER-ADDR-BY-NAME nope', '*-1'],
  ['SENTINEL GET-MASTER-ADDR-BY-NAME m', '*2 127.0.0.1 0'],
  [
    'SENTINEL CKQUORUM m',
    '-NOQUORUM 1 usable Sentinels. Not enough available Sentinels to reach the specified quorum for this master',
  ],
  ['SENTINEL FAILOVER m', '-NOGOODSLAVE No suitable replica to promote'],
  ['SENTINEL MONITOR m 127.0.0.1 0 1', '-ERR Duplicate master name.'],
  ['SENTINEL MONITOR a 127.0.0.1 x 1', '-ERR Invalid port'],
  ['SENTINEL MONITOR a 127.0.0.1 x x', '-ERR Invalid quorum'],
  ['SENTINEL MONITOR a 127.0.0.1 0 0', '-ERR Quorum must be 1 or greater.'],
  ['SENTINEL MONITOR a 127.0.0.1 65536 1', '-ERR Invalid port number.'],
  ['SENTINEL MONITOR a localhost 0 1', '-ERR Invalid IP address or hostname specified'],
  ['SENTINEL MONITOR "a b" 127.0.0.1 0 1', '+OK'],
  ['SENTINEL CKQUORUM "a b"', '+OK 1 usable Sentinels. Quorum and failover authorization can be reached'],
  ['SENTINEL RESET *', ':2'],
  ['SENTINEL RESET x*', ':0'],
  ['SENTINEL REMOVE "a b"', '+OK'],
  ['SENTINEL SET m quorum 0', invalid('SET', 'quorum', '0')],
  ['SENTINEL SET m QUORUM x', invalid('SET', 'QUORUM', 'x')],
  ['SENTINEL SET m constructor 1', unknownOption('SET', 'constructor')],
  ['SENTINEL SET m failover-timeout 9000 parallel-syncs', unknownOption('SET', 'parallel-syncs')],
  ['SENTINEL SET m down-after-milliseconds 40000 PARALLEL-SYNCS 2', '+OK'],
  ['SENTINEL SET m master-reboot-down-after-period -1', invalid('SET', 'master-reboot-down-after-period', '-1')],
  ['SENTINEL SET m master-reboot-down-after-period 0 auth-pass secret auth-user app', '+OK'],
  ['SENTINEL SET m rename-command CONFIG', unknownOption('SET', 'rename-command')],
  ['SENTINEL SET m rename-command CONFIG ""', invalid('SET', 'rename-command', '')],
  ['SENTINEL SET m rename-command CONFIG GUESS', '+OK'],
  [
    'SENTINEL SET m notification-script x',
    '-ERR Reconfiguration of scripts path is denied for security reasons. Check the deny-scripts-reconfig configuration directive in your Sentinel configuration',
  ],
  [`${ASK} x 1 *`, '-ERR value is not an integer or out of range'],
  [`${ASK} 0 1 *`, '*3 :0 * :0'],
  [`${ASK} 1 1 abc`, '*3 :0 * :0'],
  [`${ASK} 0 0 abc`, '*3 :0 * :0'],
  [`${ASK} 0 5 abc`, '*3 :0 abc :5'],
  [`${ASK} 0 5 def`, '*3 :0 abc :5'],
  [`${ASK} 0 4 def`, '*3 :0 abc :5'],
  [`${ASK} 0 6 def`, '*3 :0 def :6'],
  [
    'SENTINEL CONFIG GET announce-ip ANNOUNCE-PORT nope announce-*',
    '*6 announce-ip  announce-port 0 announce-hostnames no',
  ],
  [
    'SENTINEL CONFIG SET announce-port',
    '-ERR Only SENTINEL CONFIG GET <param> [<param> <param> ...] / SET <param> <value> [<param> <value> ...] are supported.',
  ],
  ['SENTINEL CONFIG SET announce-port 1 loglevel', "-ERR Missing argument 'loglevel' value"],
  ['SENTINEL CONFIG SET nope 1', "-ERR Invalid argument 'nope' to SENTINEL CONFIG SET"],
  ['SENTINEL CONFIG SET announce-port 65536', "-ERR Invalid value '65536' to SENTINEL CONFIG SET 'announce-port'"],
  [
    'SENTINEL CONFIG SET announce-port 1 ANNOUNCE-PORT 2',
    "-ERR Duplicate argument 'ANNOUNCE-PORT' to SENTINEL CONFIG SET",
  ],
  ['SENTINEL CONFIG SET loglevel loud', "-ERR Invalid value 'loud' to SENTINEL CONFIG SET 'loglevel'"],
  ['SENTINEL CONFIG SET loglevel NOTICE sentinel-user u sentinel-pass p announce-hostnames YES', '+OK'],
  [
    'SENTINEL CONFIG GET *',
    '*14 resolve-hostnames no announce-hostnames yes announce-ip  announce-port 0 sentinel-user u sentinel-pass p loglevel notice',
  ],
  ['SENTINEL INFO-CACHE m nope', '*2 m *1 *2 :0 $-1'],
  ['SENTINEL FLUSHCONFIG', '+OK'],
  ['SENTINEL DEBUG ping-period', unknownOption('DEBUG', 'ping-period')],
  ['SENTINEL DEBUG ping-period 0', invalid('DEBUG', 'ping-period', '0')],
  ['SENTINEL DEBUG PING-PERIOD 900', '+OK'],
  ['SENTINEL SIMULATE-FAILURE help', '*2 crash-after-election crash-after-promotion'],
  ['SENTINEL SIMULATE-FAILURE foo', '-ERR Unknown failure simulation specified'],
  ['SENTINEL SIMULATE-FAILURE crash-after-promotion', '+OK'],
  [`PUBLISH __sentinel__:hello 127.0.0.1,0,${'b'.repeat(40)},7,m,127.0.0.1,0,0`, ':1'],
  [
    'SENTINEL SENTINELS m',
    `*1 *28 name ${'b'.repeat(40)} ip 127.0.0.1 port 0 runid ${'b'.repeat(40)} flags sentinel,disconnected link-pending-commands 0 link-refcount 1 last-ping-sent AGE last-ok-ping-reply AGE last-ping-reply AGE down-after-milliseconds 40000 last-hello-message AGE voted-leader ? voted-leader-epoch 0`,
  ],
  [`PUBLISH __sentinel__:hello 127.0.0.1,0,${'c'.repeat(40)},7,m,127.0.0.1,0,0`, ':1'],
  [
    'INFO sentinel',
    '# Sentinel sentinel_masters:1 sentinel_tilt:0 sentinel_tilt_since_seconds:-1 sentinel_running_scripts:0 sentinel_scripts_queue_length:0 sentinel_simulate_failure_flags:2 master0:name=m,status=ok,address=127.0.0.1:0,slaves=0,sentinels=2',
  ],
  ['SENTINEL RESET m', ':1'],
  ['HELLO 3', '%6 server redis version 8.0.2 proto :3 id :ID mode sentinel modules *0'],
  ['SENTINEL MASTERS', `*1 ${master('%20', 40_000, 9000, 2)}`],
  ['SENTINEL GET-MASTER-ADDR-BY-NAME nope', '_'],
  ['SENTINEL CONFIG GET sent*', '%2 sentinel-user u sentinel-pass p'],
  [
    'SENTINEL DEBUG',
    '%13 INFO-PERIOD 10000 PING-PERIOD 900 ASK-PERIOD 1000 PUBLISH-PERIOD 2000 DEFAULT-DOWN-AFTER 30000 DEFAULT-FAILOVER-TIMEOUT 180000 TILT-TRIGGER 2000 TILT-PERIOD 30000 SLAVE-RECONF-TIMEOUT 10000 MIN-LINK-RECONNECT-PERIOD 15000 ELECTION-TIMEOUT 10000 SCRIPT-MAX-RUNTIME 60000 SCRIPT-RETRY-DELAY 30000',
  ],
];
