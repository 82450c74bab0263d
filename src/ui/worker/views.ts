import type { Run } from '../../lab/run.ts';

/** The questions that a panel can ask of a lab. Each one's code is fetched when it is first asked. */
export const VIEWS = {
  keys: async () => (await import('../../lab/views/keys.ts')).listKeys,
  completions: async () => {
    const { completeKeys } = await import('../../lab/views/keys.ts');
    return (run: Run, { db, prefix }: { db: number; prefix: string }) => completeKeys(run, db, prefix);
  },
  nodeIds: async () => {
    const { completeNodes } = await import('../../lab/views/keys.ts');
    return (run: Run, _: null) => completeNodes(run);
  },
  value: async () => (await import('../../lab/views/value.ts')).viewValue,
  dashboard: async () => (await import('../../lab/views/dashboard.ts')).viewDashboard,
  timeline: async () => (await import('../../lab/views/timeline.ts')).viewTimeline,
  keyspace: async () => (await import('../../lab/views/keyspace.ts')).viewKeyspace,
  topology: async () => (await import('../../lab/views/topology.ts')).viewTopology,
  slots: async () => (await import('../../lab/views/slots.ts')).viewSlots,
  events: async () => (await import('../../lab/views/events.ts')).viewEvents,
  conf: async () => (await import('../../lab/views/machine.ts')).viewConf,
  log: async () => (await import('../../lab/views/machine.ts')).viewLog,
} satisfies Record<string, () => Promise<(run: Run, query: never) => unknown>>;

export type ViewName = keyof typeof VIEWS;
type View<N extends ViewName> = Awaited<ReturnType<(typeof VIEWS)[N]>>;
export type ViewQuery<N extends ViewName> = Parameters<View<N>>[1];
export type ViewResult<N extends ViewName> = Awaited<ReturnType<View<N>>>;
