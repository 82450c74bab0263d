import { signal } from '@preact/signals';
import type { Log } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import type { LabStatus } from '../../lab/views/status.ts';

type Client = LabStatus['clients'][number];

const NEW_CLIENT: Client = { prompt: '127.0.0.1:6379> ', state: 'ready', db: 0 };

/** What each terminal shows. It stays untouched by ticks of the clock that print nothing. */
export class Screens {
  readonly clients = signal<readonly Client[]>([]);
  /** For the arrow keys. Unlike the log, it keeps lines that were undone. */
  readonly history: string[];
  generation = 0;
  private outputs = new Map<number, LabOutput[]>();

  constructor(clientCount: number, log: Log) {
    this.clients.value = Array.from({ length: clientCount }, () => NEW_CLIENT);
    this.history = log.inputs.map(({ line }) => line).filter((line) => !/^:(client|code|conf) /.test(line));
  }

  outputsOf(client: number): LabOutput[] {
    if (!this.outputs.has(client)) this.outputs.set(client, []);
    return this.outputs.get(client)!;
  }

  remember(line: string): void {
    this.history.push(line);
  }

  show(replayed: boolean, outputs: readonly LabOutput[], clients: readonly Client[]): void {
    if (replayed) {
      this.generation++;
      this.outputs = new Map();
    }
    for (const output of outputs) this.outputsOf(output.client).push(output);
    if (replayed || outputs.length > 0 || JSON.stringify(clients) !== JSON.stringify(this.clients.peek())) {
      this.clients.value = clients;
    }
  }
}
