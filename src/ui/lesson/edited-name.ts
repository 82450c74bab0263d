import type { Exercise } from '../../course/exercise.ts';

/** The file that an exercise opens in the editor, if any. */
export function editedName({ kind, scenario: { conf, answers = [] } }: Exercise): 'app.ts' | 'redis.conf' | undefined {
  if (kind === 'code') return 'app.ts';
  // A drill is fixed on the running server, and needs the room for its terminal and graphs.
  return kind === 'terminal' && conf !== undefined && answers.length === 0 ? 'redis.conf' : undefined;
}
