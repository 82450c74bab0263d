import type { Bytes } from '../resp/bytes.ts';
import type { Call } from './call.ts';
import { redacted } from './redaction.ts';

const MAX_ARGUMENTS = 32;
const MAX_ARGUMENT_BYTES = 128;

interface SlowEntry {
  readonly id: number;
  readonly atMs: number;
  readonly durationUs: number;
  readonly args: readonly Bytes[];
  readonly address: string;
  readonly clientName: Bytes;
}

/** It is part of the core because a slow command is looked for only after it has run. */
export class SlowLog {
  /** Oldest first. */
  readonly entries: SlowEntry[] = [];
  private nextId = 0;

  record({ server, client, command, args, durationUs }: Call): void {
    if (command.flags.has('skip_slowlog')) return;
    const { address, name } = server.caller ?? client;
    this.entries.push({
      id: this.nextId++,
      atMs: server.nowMs,
      durationUs: Math.floor(durationUs),
      args: shortened(redacted(command, args)),
      address,
      clientName: name,
    });
    while (this.entries.length > server.settings['slowlog-max-len']) this.entries.shift();
  }
}

function shortened(args: readonly Bytes[]): Bytes[] {
  const kept = args.slice(0, args.length > MAX_ARGUMENTS ? MAX_ARGUMENTS - 1 : MAX_ARGUMENTS).map((arg) => {
    const excess = arg.length - MAX_ARGUMENT_BYTES;
    // Joining copies the bytes. A slice alone would keep the whole argument alive.
    return excess > 0 ? [...arg.slice(0, MAX_ARGUMENT_BYTES), `... (${excess} more bytes)`].join('') : arg;
  });
  return kept.length < args.length ? [...kept, `... (${args.length - kept.length} more arguments)`] : kept;
}
