import { asciiLower } from './commands.ts';

// Redis 8 ships these as modules beside its core. They are real commands, so calling them unknown would mislead.
const MODULES: readonly (readonly [feature: string, commands: RegExp])[] = [
  ['vector sets', /^v(add|card|dim|emb|getattr|info|ismember|links|randmember|rem|setattr|sim)$/],
  ['JSON', /^json\.[a-z]+$/],
  ['search', /^ft\.[a-z_]+$/],
  ['time series', /^ts\.[a-z]+$/],
  ['probabilistic types', /^(bf|cf|cms|topk|tdigest)\.[a-z_]+$/],
];

/** The Redis 8 module that a command name belongs to, if any. */
export function moduleFeatureOf(name: string): string | undefined {
  const lower = asciiLower(name);
  return MODULES.find(([, commands]) => commands.test(lower))?.[0];
}
