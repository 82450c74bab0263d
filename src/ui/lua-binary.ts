// The package does not export the file. Vite copies it into the site, and rewrites this address.
const ADDRESS = new URL('../../node_modules/lua-redis-wasm/dist/redis_lua.wasm', import.meta.url);

export async function readLuaBinary(): Promise<Uint8Array> {
  const response = await fetch(ADDRESS);
  if (!response.ok) throw new Error(`${ADDRESS} answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
