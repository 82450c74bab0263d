/**
 * The notation of `CommandRecord.syntax`:
 * `WORD` is a keyword, `name` or `name:type` a value, `[x]` optional, `(x y)` a group, `x|y` a choice, `x...` repeats.
 * A name with a colon in it needs its type, as in `ip:port:string`.
 */
export type Grammar =
  | { readonly kind: 'keyword'; readonly word: string }
  | { readonly kind: 'value'; readonly name: string; readonly type: ValueType }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Grammar[] }
  | { readonly kind: 'optional' | 'repeat'; readonly inner: Grammar };

export type ValueType = 'string' | 'key' | 'int' | 'float' | 'time' | 'pattern';

export function parseGrammar(syntax: string): Grammar {
  const tokens = syntax.match(/\.\.\.|[[\]()|]|[^\s[\]()|.]+/g) ?? [];
  let at = 0;

  const joined = (kind: 'sequence' | 'choice', parts: Grammar[]): Grammar =>
    parts.length === 1 ? parts[0]! : { kind, parts };

  function choice(): Grammar {
    const parts = [sequence()];
    while (tokens[at] === '|') {
      at++;
      parts.push(sequence());
    }
    return joined('choice', parts);
  }

  function sequence(): Grammar {
    const parts: Grammar[] = [];
    while (at < tokens.length && !'|])'.includes(tokens[at]!)) {
      const inner = item();
      const repeats = tokens[at] === '...';
      if (repeats) at++;
      parts.push(repeats ? { kind: 'repeat', inner } : inner);
    }
    return joined('sequence', parts);
  }

  function item(): Grammar {
    const token = tokens[at++]!;
    if (token === '[' || token === '(') {
      const inner = choice();
      at++;
      return token === '[' ? { kind: 'optional', inner } : inner;
    }
    if (!/[a-z]/.test(token)) return { kind: 'keyword', word: token === '""' ? '' : token };
    const [name, type] = token.split(/:(?=[^:]*$)/) as [string, ValueType?];
    return { kind: 'value', name, type: type ?? (name === 'key' || name === 'pattern' ? name : 'string') };
  }

  return choice();
}

/** Every keyword that a grammar mentions. */
export function keywordsOf(grammar: Grammar): string[] {
  if (grammar.kind === 'keyword') return [grammar.word];
  if (grammar.kind === 'value') return [];
  return 'parts' in grammar ? [...new Set(grammar.parts.flatMap(keywordsOf))] : keywordsOf(grammar.inner);
}
