import type { Bytes } from '../../resp/bytes.ts';
import { overLimit } from '../errors.ts';
import { MAX_TRANSFER_BYTES } from '../limits.ts';
import { Persistence } from '../persistence/persistence.ts';
import type { Replica } from './replica.ts';
import type { Replication } from './replication.ts';

/** What a replica says that it has: the id of a stream, and the next offset that it needs. */
export interface Claim {
  readonly id: Bytes;
  readonly offset: number;
}

/** Answers `PSYNC`, or without a claim `SYNC`. */
export function serveSync(replication: Replication, replica: Replica, claim: Claim | undefined): void {
  const { server, log, replicas, transfers } = replication;
  const counts = server.stats.replication;
  replica.oldProtocol = claim === undefined;
  if (claim !== undefined && canResume(replication, replica, claim)) {
    counts.partialSyncs++;
    resume(replication, replica, claim.offset);
    return;
  }
  if (server.feature(Persistence).volume.bytes > MAX_TRANSFER_BYTES) {
    throw overLimit(`a snapshot for a replica may take at most ${MAX_TRANSFER_BYTES / 2 ** 20} MB`);
  }
  if (claim !== undefined && !claim.id.startsWith('?')) counts.refusedPartialSyncs++;
  replicas.attach(replica);
  beginHistory(replication);
  const { 'repl-rdb-channel': offersChannel, 'repl-diskless-sync': diskless } = server.settings;
  if (claim !== undefined && offersChannel && diskless && replica.capabilities.has('rdb-channel-repl')) {
    log.notice(
      `Replica ${replica.name} is capable of rdb channel synchronization, and partial sync isn't possible. Full sync will continue with dedicated rdb channel.`,
    );
    replica.stage = 'referred';
    replica.client.append(`+RDBCHANNELSYNC ${replica.client.id}\r\n`);
  } else {
    counts.fullSyncs++;
    transfers.enqueue(replica);
  }
}

function canResume({ history, log }: Replication, { name, owner }: Replica, { id, offset }: Claim): boolean {
  const { parent, backlog } = history;
  if (id.startsWith('?')) log.notice(`Full resync requested by replica ${name} ${owner ? '(rdb-channel)' : ''}`);
  else if (id !== history.id && id !== parent?.id) {
    log.notice(
      `Partial resynchronization not accepted: Replication ID mismatch (Replica asked for '${id}', my replication IDs are '${history.id}' and '${history.parentId}')`,
    );
  } else if (id !== history.id && offset > parent!.endOffset) {
    log.notice(
      `Partial resynchronization not accepted: Requested offset for second ID was ${offset}, but I can reply up to ${parent!.endOffset}`,
    );
  } else if (backlog?.reaches(offset)) return true;
  else {
    log.notice(`Unable to partial resync with replica ${name} for lack of backlog (Replica request was: ${offset}).`);
    if (offset > history.offset) {
      log.warn(
        `Warning: replica ${name} tried to PSYNC with an offset that is greater than the master replication offset.`,
      );
    }
  }
  return false;
}

function resume({ server, history, log, replicas }: Replication, replica: Replica, offset: number): void {
  const missed = history.backlog!.from(offset);
  replica.stage = 'online';
  replicas.attach(replica);
  replica.client.append(replica.capabilities.has('psync2') ? `+CONTINUE ${history.id}\r\n` : '+CONTINUE\r\n');
  if (missed !== '' && replica.feed(missed)) server.noteSent(replica.port, 'write');
  log.notice(
    `Partial resynchronization request from ${replica.name} accepted. Sending ${missed.length} bytes of backlog starting from offset ${offset}.`,
  );
}

/** Until there is a backlog, writes leave no trace in the offset, so the id so far describes nothing. */
function beginHistory({ history, log }: Replication): void {
  if (history.backlog !== undefined) return;
  history.disown();
  history.keepBacklog();
  log.notice(`Replication backlog created, my new replication IDs are '${history.id}' and '${history.parentId}'`);
}
