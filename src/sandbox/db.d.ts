declare module '*/db' {
  export const db: {
    /** Runs one SQLite statement, with `?` for each parameter, and gives its rows. */
    // biome-ignore lint/suspicious/noExplicitAny: a learner's `rows[0].price` should need no cast
    query<Row = any>(sql: string, params?: readonly (string | number | boolean | null)[]): Promise<Row[]>;
  };
}
