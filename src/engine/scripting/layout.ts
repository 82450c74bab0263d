/**
 * Where Lua 5.1 keeps things in a 32-bit build, as byte offsets. The binary does not export Lua's C API, so values are
 * read and written in place. This is why lua-redis-wasm is pinned to one version.
 */
export const STATE = { top: 8, base: 12, shared: 16, frame: 20, savedPc: 24, firstFrame: 40, hook: 68 };
export const SHARED = { heapBytes: 68 };
export const FRAME = { base: 0, callee: 4, savedPc: 12, bytes: 24 };
export const SLOT = { type: 8, bytes: 16 };
export const STRING = { length: 12, data: 16 };
export const TABLE = { readOnly: 8, log2Nodes: 12, array: 20, nodes: 24, arraySize: 36 };
export const NODE = { key: 16, bytes: 32 };
/** `code` is a function pointer in a C closure, and a prototype in a Lua one. */
export const CLOSURE = { isC: 6, code: 16 };
export const PROTOTYPE = { instructions: 12, lines: 20, source: 32 };

export const TYPE = { nil: 0, boolean: 1, number: 3, string: 4, table: 5, function: 6 };
