import type { StoryEvent } from '../../course/code/story.ts';

export interface Lane {
  /** An instance's letter, `redis` or `database`. */
  readonly id: string;
  /** Across the diagram, from 0 to 1. */
  readonly x: number;
}

export type LaneState = 'idle' | 'busy' | 'stalled' | 'dead';

export interface Row {
  readonly event: StoryEvent;
  /** Of each lane, during this row. */
  readonly states: readonly LaneState[];
}

/** A token's first characters tell it from the others, and the rest would fill the diagram. */
export const abridged = (text: string): string =>
  text.replace(/\b(?=[\d-]*[a-f])([\da-f]{6})(?:[\da-f]{2}-[\da-f-]{9,27}|[\da-f]{14,})…?/g, '$1…');

/** Redis and the database stand between the instances, so that the arrows of two rivals meet and do not cross. */
export function lanesOf(events: readonly StoryEvent[]): Lane[] {
  const instances = [...new Set(events.flatMap((event) => ('instance' in event ? event.instance : [])))].sort();
  const servers = events.some(({ kind }) => kind === 'database') ? ['redis', 'database'] : ['redis'];
  const ids = instances.toSpliced(Math.max(Math.floor(instances.length / 2), 1), 0, ...servers);
  // The gaps that every arrow crosses get more room than those between two instances or two servers.
  const gaps: number[] = ids.map((id, at) =>
    at === 0 ? 0 : servers.includes(id) === servers.includes(ids[at - 1]!) ? 1 : 2.4,
  );
  const upTo = (count: number): number => gaps.slice(0, count).reduce((sum, gap) => sum + gap, 0);
  return ids.map((id, at) => ({ id, x: upTo(at + 1) / (upTo(ids.length) || 1) }));
}

export function rowsOf(events: readonly StoryEvent[], lanes: readonly Lane[]): Row[] {
  const lives = new Map(lanes.map(({ id }) => [id, { calls: 0, stalledUntilMs: 0, dead: false }]));
  return events.map((event) => {
    const life = 'instance' in event ? lives.get(event.instance)! : undefined;
    if (life !== undefined) {
      life.dead = event.kind === 'death';
      if (event.kind === 'death') Object.assign(life, { calls: 0, stalledUntilMs: 0 });
      if (event.kind === 'call') life.calls++;
      if (event.kind === 'stall') life.stalledUntilMs = event.atMs + event.durationMs;
    }
    const states = [...lives.values()].map((each): LaneState => {
      if (each.dead) return 'dead';
      // Times are rounded, so an instance that acts is taken to be awake.
      if (event.atMs < each.stalledUntilMs && (each !== life || event.kind === 'stall' || event.kind === 'call'))
        return 'stalled';
      return each.calls > 0 ? 'busy' : 'idle';
    });
    if (life !== undefined && (event.kind === 'return' || event.kind === 'throw'))
      life.calls = Math.max(life.calls - 1, 0);
    return { event, states };
  });
}
