import { createRequire } from 'node:module';

export const SQLITE_BINARY: string = createRequire(import.meta.url).resolve('sql.js/dist/sql-wasm.wasm');
