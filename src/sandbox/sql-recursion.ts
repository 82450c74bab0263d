/** A SQL function that is always true, and fails the query once it has been called too often. */
export const RECURSION_METER = 'recursion_meter';

const TOKENS = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?\*\/|\w+|[()]/g;
const AFTER_WHERE = new Set([')', 'group', 'window', 'order', 'limit', 'union', 'intersect', 'except']);

/**
 * sql.js cannot interrupt a query, and a recursive one may never end. So the meter joins the `WHERE` of every
 * bracketed `SELECT` that follows a `UNION`, which is the only place where SQLite allows recursion.
 */
export function meterRecursion(sql: string): string {
  if (!/\bwith\b/i.test(sql)) return sql;
  // For each open bracket: where its last term stands.
  const terms: ('plain' | 'after-union' | 'unmetered')[] = ['plain'];
  return sql.replace(TOKENS, (token) => {
    const word = token.toLowerCase();
    const depth = terms.length - 1;
    let result = token;
    if (terms[depth] === 'after-union' && word === 'from') terms[depth] = 'unmetered';
    else if (terms[depth] === 'unmetered' && (word === 'where' || AFTER_WHERE.has(word))) {
      result = word === 'where' ? `${token} ${RECURSION_METER}() AND ` : ` WHERE ${RECURSION_METER}() ${token}`;
      terms[depth] = 'plain';
    }
    if (word === 'union' && depth > 0) terms[depth] = 'after-union';
    if (word === '(') terms.push('plain');
    if (word === ')' && depth > 0) terms.pop();
    return result;
  });
}
