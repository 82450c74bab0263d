export interface SandboxReply {
  /** The line that was answered. */
  readonly command: string;
  /** As redis-cli prints it. */
  readonly text: string;
  readonly error: boolean;
}

/** All of these bubble. */
export interface SandboxEventMap {
  run: CustomEvent<null>;
  reset: CustomEvent<null>;
  reply: CustomEvent<SandboxReply>;
  passed: CustomEvent<{ readonly exercise: string }>;
}

/** Each method loads the sandbox if need be, and rejects if it cannot be loaded or has a bad attribute. */
export interface SandboxMethods {
  /** Runs the example as its Run button does, and gives its replies. */
  run(): Promise<readonly SandboxReply[]>;
  /** Types a line, or several, below the example. */
  enter(line: string): Promise<readonly SandboxReply[]>;
  /** Brings back the example as it was written, and the server as it was before it. */
  reset(): Promise<void>;
}

interface SandboxEvents {
  addEventListener<K extends keyof SandboxEventMap>(
    type: K,
    listener: (event: SandboxEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof SandboxEventMap>(
    type: K,
    listener: (event: SandboxEventMap[K]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

export type SandboxElement = SandboxMethods & SandboxEvents & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    'keydojo-sandbox': SandboxElement;
  }
}
