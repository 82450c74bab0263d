import type { Bytes } from '../../resp/bytes.ts';
import type { Server } from '../server.ts';
import { type Channel, type Steps, SyncFailure } from './channel.ts';
import { loadFromMaster } from './load.ts';
import type { MasterLink } from './master-link.ts';
import type { Replication } from './replication.ts';

/** One attempt of a replica to get in step with its master, up to where the stream of commands begins. */
export class Handshake {
  private readonly link: MasterLink;
  private readonly replication: Replication;
  private readonly server: Server;
  private readonly main: Channel;

  constructor(link: MasterLink) {
    this.link = link;
    this.replication = link.owner;
    this.server = link.owner.server;
    this.main = link.openChannel();
  }

  /** Gives the connection, with any of the stream that has come already. Throws `SyncFailure`. */
  *run(): Steps<Channel | undefined> {
    const { main, replication } = this;
    yield* this.greet();
    const reply = yield* this.ask();
    const [word, detail = ''] = reply.split(' ');
    replication.failover.targetAnswered(reply.startsWith('+'));
    // A failover that is refused makes this server a master again.
    if (replication.link !== this.link) return undefined;
    if (word === '+CONTINUE') this.resume(detail);
    else if (word === '+RDBCHANNELSYNC') yield* this.copyOverSecondChannel(detail);
    else if (word === '+FULLRESYNC') {
      replication.log.notice(`Full resync from master: ${reply.split(' ').slice(1).join(':')}`);
      yield* this.copy(main);
    } else if (word === '-NOMASTERLINK' || word === '-LOADING') {
      throw new SyncFailure(`Master is currently unable to PSYNC but should be in the future: ${reply}`, 'notice');
    } else yield* this.fallBack(reply);
    return main;
  }

  private get announcedPort(): string {
    return String(this.server.settings['replica-announce-port'] || this.server.port);
  }

  private *greet(): Steps {
    const { main, link } = this;
    const { log } = this.replication;
    const { settings } = this.server;
    yield* main.connect();
    log.notice('Non blocking connect for SYNC fired the event.');
    link.state = 'handshake';
    main.send('PING');
    const pong = yield* main.line();
    if (!/^(\+|-NOAUTH|-NOPERM)/.test(pong)) throw new SyncFailure(`Error reply to PING from master: '${pong}'`);
    log.notice('Master replied to PING, replication can continue...');
    const ip = settings['replica-announce-ip'];
    const options = [
      ['listening-port', this.announcedPort],
      ...(ip === '' ? [] : [['ip-address', ip]]),
      ['capa', 'eof', 'capa', 'psync2', ...(settings['repl-rdb-channel'] ? ['capa', 'rdb-channel-repl'] : [])],
    ];
    const replies = yield* this.introduce(main, options);
    for (const [at, reply] of replies.entries()) {
      if (reply.startsWith('-'))
        log.notice(`(Non critical) Master does not understand REPLCONF ${options[at]![0]}: ${reply}`);
    }
  }

  /** Logs in and sends each `REPLCONF` in one go. Gives the replies to those. */
  private *introduce(channel: Channel, options: readonly Bytes[][]): Steps<Bytes[]> {
    const { masterauth, masteruser } = this.server.settings;
    if (masterauth !== '') channel.send('AUTH', ...(masteruser === '' ? [] : [masteruser]), masterauth);
    for (const option of options) channel.send('REPLCONF', ...option);
    const verdict = masterauth === '' ? '' : yield* channel.line();
    if (verdict.startsWith('-')) throw new SyncFailure(`Unable to AUTH to MASTER: ${verdict}`);
    const replies: Bytes[] = [];
    for (const _ of options) replies.push(yield* channel.line());
    return replies;
  }

  private *ask(): Steps<Bytes> {
    const { history, log, failover, resumable } = this.replication;
    const claim = resumable ? [history.id, String(history.offset + 1)] : ['?', '-1'];
    if (resumable) log.notice(`Trying a partial resynchronization (request ${claim.join(':')}).`);
    else log.notice('Partial resynchronization not possible (no cached master)');
    this.main.send('PSYNC', ...claim, ...(failover.state === 'failover-in-progress' ? ['FAILOVER'] : []));
    return yield* this.main.line();
  }

  private resume(id: Bytes): void {
    const { history, log, replicas } = this.replication;
    log.notice('Successful partial resynchronization with master.');
    if (id !== history.id) {
      history.branch(id);
      log.notice(`Master replication ID changed to ${id}`);
      // They learn the new id when they come back.
      replicas.disconnectAll();
    }
    history.keepBacklog();
    this.link.report('partial-sync', 'MASTER <-> REPLICA sync: Master accepted a Partial Resynchronization.');
  }

  /** The stream gathers here while the snapshot comes, instead of in the master's memory. */
  private *copyOverSecondChannel(clientId: Bytes): Steps {
    const { log } = this.replication;
    log.notice('PSYNC is not possible, initialize RDB channel.');
    const channel = this.link.openChannel();
    yield* channel.connect();
    const purpose = ['rdb-only', '1', 'rdb-channel', '1', 'main-ch-client-id', clientId];
    const [reply] = yield* this.introduce(channel, [['capa', 'eof', ...purpose, 'listening-port', this.announcedPort]]);
    if (reply!.startsWith('-')) throw new SyncFailure(`Master replied error to replconf: ${reply}`);
    channel.send('PSYNC', '?', '-1');
    const answer = yield* channel.line();
    if (!answer.startsWith('+FULLRESYNC')) throw new SyncFailure(`Received unexpected psync reply: ${answer}`);
    log.notice('Starting to receive RDB and replication stream in parallel.');
    yield* this.copy(channel);
    const { bufferedBytes } = this.main;
    log.notice(`MASTER <-> REPLICA sync: Starting to stream replication buffer into the db (${bufferedBytes} bytes).`);
    log.notice(
      `MASTER <-> REPLICA sync: Successfully streamed replication buffer into the db (${bufferedBytes} bytes in total)`,
    );
  }

  private *fallBack(reply: Bytes): Steps {
    const { log } = this.replication;
    if (reply.startsWith('-ERR')) log.notice(`Master does not support PSYNC or is in error state (reply: ${reply})`);
    else log.warn(`Unexpected reply to PSYNC from master: ${reply}`);
    log.notice('Retrying with SYNC...');
    this.main.send('SYNC');
    yield* this.copy(this.main);
  }

  private *copy(channel: Channel): Steps {
    const { log } = this.replication;
    this.link.state = 'sync';
    const header = yield* channel.line();
    if (!header.startsWith('$')) throw new SyncFailure(`MASTER aborted replication with an error: ${header.slice(1)}`);
    const mark = /^\$EOF:(.+)/.exec(header)?.[1];
    const what = mark === undefined ? `${header.slice(1)} bytes from master` : 'streamed RDB from master with EOF';
    log.notice(`MASTER <-> REPLICA sync: receiving ${what} to disk`);
    const file = yield* mark === undefined ? channel.bytes(Number(header.slice(1))) : channel.bytesUntil(mark);
    yield* loadFromMaster(this.link, file);
  }
}
