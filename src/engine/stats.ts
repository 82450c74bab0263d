export class CommandStats {
  calls = 0;
  microseconds = 0;
  /** Refused before running. */
  rejected = 0;
  /** Ran, and answered with an error. */
  failed = 0;
}

/** The counters behind `INFO`. */
export class Stats {
  /** Only its growth matters: it tells that a command wrote. */
  writes = 0;
  keyspaceHits = 0;
  keyspaceMisses = 0;
  expiredKeys = 0;
  expiredFields = 0;
  connectionsReceived = 0;
  commandsProcessed = 0;
  inputBytes = 0;
  outputBytes = 0;
  /** By `Command.id`. */
  readonly commands: CommandStats[] = [];
  /** By error code. */
  readonly errors = new Map<string, number>();

  of(commandId: number): CommandStats {
    this.commands[commandId] ??= new CommandStats();
    return this.commands[commandId];
  }

  countError(text: string): void {
    const code = text.split(' ', 1)[0]!;
    this.errors.set(code, (this.errors.get(code) ?? 0) + 1);
  }
}
