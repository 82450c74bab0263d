import { signal } from '@preact/signals';
import type { Log, Scenario } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { firstPortOf } from '../../lab/topology.ts';
import type { LabStatus } from '../../lab/views/status.ts';

type Client = LabStatus['clients'][number];

/** What each terminal shows. It stays untouched by ticks of the clock that print nothing. */
export class Screens {
  readonly clients = signal<readonly Client[]>([]);
  /** For the arrow keys. Unlike the log, it keeps lines that were undone. */
  readonly history: string[];
  generation = 0;
  private outputs = new Map<number, LabOutput[]>();

  constructor({ clients, topology }: Scenario, log: Log) {
    const client: Client = { prompt: `127.0.0.1:${firstPortOf(topology)}> `, state: 'ready', db: 0 };
    this.clients.value = Array.from({ length: clients }, () => client);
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
