/** Where SQLite's WebAssembly file is. Only a platform knows, so `imports` in package.json picks who says. */
export const SQLITE_BINARY: string;
