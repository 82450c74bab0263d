export { default as SQLITE_BINARY } from 'sql.js/dist/sql-wasm-browser.wasm?url';
