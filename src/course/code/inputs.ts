/** Neighbours are often what careless code takes for each other. */
// biome-ignore format: grouped by trap
export const AWKWARD_STRINGS: readonly string[] = [
  '', ' ', 'kim', 'Kim', 'kim ', '김철수', '박영희', '🍕', '🍔', 'caf\u00e9', 'cafe\u0301', '\uFEFFkim',
  '0', '7', '007', '7.0', '1e3', '1000', '-1', '9007199254740992', '9007199254740993',
  'null', 'undefined', 'false', '[]', '__proto__', 'constructor',
  'a', 'b', 'a:b', 'a,b', 'a|b', 'a;b', 'a b', 'a_b', 'a%20b', 'a\nb', 'a\0b', 'a*', 'a.b', '"a\'\\', '{a}',
  // Equal under the usual 32-bit string hashes: times 31, times 33, FNV-1a and CRC-32.
  'Aa', 'BB', 'Ab', 'BA', 'costarring', 'liquid', 'plumless', 'buckeroo',
  `${'long'.repeat(80)}1`, `${'long'.repeat(80)}2`,
];

/** Each key with the id in it is a pattern. Any other key that fits a pattern is also the key of another id. */
export function clashingIds(id: string, keys: readonly string[]): string[] {
  const distinct = [...new Set(keys)];
  const ids = distinct.flatMap((key) => {
    const at = key.indexOf(id);
    if (at < 0) return [];
    const [prefix, suffix] = [key.slice(0, at), key.slice(at + id.length)];
    return distinct
      .filter((other) => other !== key && other.startsWith(prefix) && other.slice(prefix.length).endsWith(suffix))
      .map((other) => other.slice(prefix.length, other.length - suffix.length));
  });
  return [...new Set(ids)];
}
