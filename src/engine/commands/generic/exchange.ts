import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import { ReplyDecoder } from '../../../resp/reply-decoder.ts';
import { Process } from '../../../world/process.ts';
import type { Call } from '../../call.ts';

export interface Outcome {
  readonly replies: readonly Reply[];
  /** Absent if every request was answered. */
  readonly failedWhile: 'connecting' | 'writing' | 'reading' | undefined;
}

/** Sends requests to another server, and holds this one's thread until all are answered or it is silent for `timeoutMs`. */
export function exchange(
  call: Call,
  port: number,
  requests: readonly Bytes[],
  timeoutMs: number,
  done: (outcome: Outcome) => void,
): void {
  const { process, dispatcher } = call.server;
  const sinceUs = process.clock.nowUs;
  const decoder = new ReplyDecoder();
  const replies: Reply[] = [];
  let refused = false;
  // A held process reads no socket, so a stand-in reads this one. It is listed with the server's, for a kill to close it.
  const socket = new Process(process).connect(port);
  process.sockets.add(socket);
  const finish = (): void => {
    socket.close();
    process.sockets.delete(socket);
    // The wait has passed already, but the command's own work is still owed.
    dispatcher.occupy(call.durationUs, call.command.name);
    call.extraUs += process.clock.nowUs - sinceUs;
    const step = socket.reached ? 'reading' : refused ? 'writing' : 'connecting';
    done({ replies, failedWhile: replies.length < requests.length ? step : undefined });
  };
  const waitFor = (durationMs: number): void => dispatcher.waitInside(call, durationMs * 1000, finish);
  socket.onData = (bytes) => {
    const unreadable = decoder.tryRead(bytes, (reply) => replies.push(reply));
    waitFor(unreadable === undefined && replies.length < requests.length ? timeoutMs : 0);
  };
  socket.onClose = () => {
    refused = true;
    waitFor(0);
  };
  socket.send(requests.join(''));
  waitFor(timeoutMs);
}
