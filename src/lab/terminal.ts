import type { Localized } from '../catalog/localized.ts';
import type { Exchange, ReplOutput } from '../repl/output.ts';
import { Session, type SessionOptions } from '../repl/session.ts';
import type { Process } from '../world/process.ts';

/** A `report` is a note with the result of a control. It is the same in every language, and transcripts show it. */
export type LabOutput = ReplOutput & { readonly client: number; readonly report?: true };

export interface TerminalListener {
  output(output: LabOutput): void;
  exchange(client: number, exchange: Exchange): void;
}

/** One of the learner's numbered clients. */
export class Terminal {
  readonly number: number;
  readonly process: Process;
  readonly session: Session;
  private readonly listener: TerminalListener;

  constructor(number: number, process: Process, port: number, listener: TerminalListener, options?: SessionOptions) {
    this.number = number;
    this.process = process;
    this.listener = listener;
    this.session = new Session(
      process,
      port,
      { output: (output) => this.show(output), exchange: (exchange) => listener.exchange(number, exchange) },
      options,
    );
  }

  show(output: ReplOutput): void {
    this.listener.output({ ...output, client: this.number });
  }

  report(text: string, tone: 'info' | 'problem' = 'info'): void {
    this.listener.output({ kind: 'note', tone, text: { en: text, ko: text }, client: this.number, report: true });
  }

  note(tone: 'info' | 'problem', text: Localized): void {
    this.show({ kind: 'note', tone, text });
  }
}
