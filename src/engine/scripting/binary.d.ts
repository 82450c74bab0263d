/** The WebAssembly build of Lua. Only a platform can read a file, so `imports` in package.json picks who does. */
export function readLuaBinary(): Promise<Uint8Array>;
