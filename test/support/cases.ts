/**
 * Hand-picked cases, kept in `test/cases/*.txt` with the replies of real Redis:
 *
 *     # A sentence that names the case
 *     SET k v => +OK          the reply in RESP2, with | for each line break
 *     2> BLPOP list 0 &       sent by a second client, without waiting
 *     2< => *2|$4|list|$1|a   that client's next reply
 *     :wait 50                milliseconds
 *
 * Write the commands, then let `tsx test/reference/record.ts FILE` fill in the replies.
 */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Judge } from './judge.ts';
import { type Connection, Inbox, type Peer, type Received, words } from './peer.ts';

const DIRECTORY = path.join(import.meta.dirname, '../cases');
// Long enough for a command sent without waiting to be taken before the next client's.
const SETTLE_MS = 60;

export interface Case {
  name: string;
  steps: { text: string; recorded: string | undefined }[];
}

export interface Answer extends Received {
  step: number;
  client: string;
  args: readonly string[];
}

export const caseFiles = () => readdirSync(DIRECTORY).map((name) => path.join(DIRECTORY, name));

export function readCases(file: string): Case[] {
  const cases: Case[] = [];
  for (const line of readFileSync(file, 'utf8').split('\n')) {
    const [text, recorded] = line.split(/ => (.*)/) as [string, string?];
    if (line.startsWith('# ')) cases.push({ name: line.slice(2), steps: [] });
    else if (line !== '') cases.at(-1)!.steps.push({ text, recorded });
  }
  return cases;
}

export function toRecord(raw: string): string {
  const hex = (byte: string) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return raw
    .slice(0, -2)
    .split('\r\n')
    .map((line) => line.replace(/[^ -~]|[|\\]| $/g, hex))
    .join('|');
}

export function fromRecord(record: string): Received {
  const inbox = new Inbox();
  inbox.feed(
    `${record}|`
      .replaceAll('|', '\r\n')
      .replace(/\\x(..)/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  );
  return inbox.take()!;
}

/** Plays a case on one peer, and then stops the peer. */
export async function play({ steps }: Case, peer: Peer, protocol: 2 | 3): Promise<Answer[]> {
  const clients = new Map<string, { connection: Connection; args: readonly string[] }>();
  const answers: Answer[] = [];
  try {
    for (const [step, { text }] of steps.entries()) {
      if (text.startsWith(':wait ')) {
        await peer.sleep(Number(text.slice(6)));
        continue;
      }
      const [, client = '1', line, detached] = /^(?:(\d)[<>] ?)?(.*?)( &)?$/.exec(text)!;
      const state = clients.get(client) ?? { connection: await open(peer, protocol), args: [] };
      clients.set(client, state);
      if (line) {
        state.args = words(line);
        state.connection.send(state.args);
      }
      if (detached) await peer.sleep(SETTLE_MS);
      else answers.push({ step, client, args: state.args, ...(await state.connection.receive()) });
    }
    return answers;
  } finally {
    await peer.stop();
  }
}

export async function open(peer: Peer, protocol: 2 | 3): Promise<Connection> {
  const connection = peer.connect();
  if (protocol === 3) {
    connection.send(['HELLO', '3']);
    await connection.receive();
  }
  return connection;
}

/** The steps whose replies differ beyond their tolerance. */
export function differences({ steps }: Case, ours: Answer[], theirs: Received[]): string[] {
  const judges = new Map<string, Judge>();
  return ours.flatMap((answer, at) => {
    const judge = judges.get(answer.client) ?? new Judge();
    judges.set(answer.client, judge);
    if (judge.compare(answer.args, answer, theirs[at]!).agree) return [];
    return [`${steps[answer.step]!.text}: ours ${toRecord(answer.raw)} but Redis ${toRecord(theirs[at]!.raw)}`];
  });
}
