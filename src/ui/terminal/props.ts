import type { Language } from '../../catalog/localized.ts';
import type { ReplOutput, SessionState } from '../../repl/output.ts';

export interface TerminalProps {
  /** Everything that one client has shown. Within a generation it only grows, in place or as a longer copy. */
  readonly outputs: readonly ReplOutput[];
  /** Changes when `outputs` must be drawn from scratch: after an undo, a reset or a reload. */
  readonly generation: number;
  readonly prompt: string;
  readonly state: SessionState;
  readonly language: Language;
  readonly theme: 'light' | 'dark';
  /** The accessible name of the input, such as "Terminal, client 1". */
  readonly label: string;
  /** Earlier lines, oldest first. The terminal adds those typed into it. */
  readonly history: readonly string[];
  /** The lab's controls for Tab to complete, with their colon: `:wait`. */
  readonly controls?: readonly string[];
  /** The terminal shows nothing for the line until its echo is in `outputs`. A paste calls this once for each line. */
  onLine(line: string): void;
  /** Ctrl+C, when the state is not `ready`. */
  onCancel(): void;
  /** Some keys of the client's database that start with `prefix`. Both are text, without quotes. */
  completeKeys(prefix: string): Promise<string[]>;
  /** The nodes of the cluster, if there is one. */
  completeNodes?(): Promise<readonly { readonly id: string; readonly port: number }[]>;
}
