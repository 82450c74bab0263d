import { readFile } from 'node:fs/promises';
import { LuaWasmModule } from 'lua-redis-wasm';

export function readLuaBinary(): Promise<Uint8Array> {
  return readFile(new URL(LuaWasmModule.defaultWasmPath()));
}
