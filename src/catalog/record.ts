export type Group =
  | 'bitmap'
  | 'cluster'
  | 'connection'
  | 'generic'
  | 'geo'
  | 'hash'
  | 'hyperloglog'
  | 'list'
  | 'pubsub'
  | 'scripting'
  | 'sentinel'
  | 'server'
  | 'set'
  | 'sorted-set'
  | 'stream'
  | 'string'
  | 'transactions';

/** Where a run of keys sits among a command's arguments. The command's name is argument 0. */
export interface KeySpec {
  /** Space-separated, as `COMMAND INFO` reports them: `RW access update`. */
  readonly use: string;
  /** The first key, or with `after`, where the search starts (negative: from the end). Absent: only parsing tells. */
  readonly at?: number;
  /** The keys follow this keyword. */
  readonly after?: string;
  /** The last key, counted from the first (default 0), or from the end when negative. */
  readonly last?: number;
  readonly step?: number;
  /** Only the first 1/limit of the remaining arguments are keys. */
  readonly limit?: number;
  /** The argument at `at` is the number of keys, which follow it. */
  readonly counted?: true;
}

/** The facts about one Redis 8.0 command. A subcommand is named `container|subcommand`. */
export interface CommandRecord {
  readonly name: string;
  /** The number of arguments, name included. Negative means "at least". */
  readonly arity: number;
  /** Space-separated, as are `acl` and `tips`. */
  readonly flags: string;
  readonly acl: string;
  readonly keys?: readonly KeySpec[];
  /** The argument grammar, in the notation of `grammar.ts`. */
  readonly syntax?: string;
  readonly cost?: string;
  readonly since: string;
  readonly deprecatedSince?: string;
  /** Meant for Redis's own use, not for applications. */
  readonly internal?: true;
  readonly tips?: string;
  readonly subcommands?: readonly CommandRecord[];
}
