// Sucrase ships the types of its parser, but not beside the code.
declare module 'sucrase/dist/parser/index.js' {
  export * from 'sucrase/dist/types/parser/index.js';
}
