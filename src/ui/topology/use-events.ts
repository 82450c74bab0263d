import { useEffect, useState } from 'preact/hooks';
import type { EventCursor, EventEntry } from '../../lab/views/events.ts';
import { coalesced } from '../common/coalesced.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

interface Known {
  readonly generation: number;
  readonly entries: readonly EventEntry[];
  readonly cursor?: EventCursor;
}

/** Every event and input so far. Each is fetched once, until the lab goes back in time. */
export function useEvents(lab: LiveLab): readonly EventEntry[] {
  const [shown, setShown] = useState<readonly EventEntry[]>([]);
  useEffect(() => {
    const wanted = new AbortController();
    let known: Known = { generation: -1, entries: [] };
    const refresh = coalesced(async () => {
      const { generation } = lab.screens;
      if (known.generation !== generation) known = { generation, entries: [] };
      let { entries, cursor } = known;
      for (let more = true; more; ) {
        const page = await lab.view('events', { cursor }, wanted.signal);
        [entries, cursor, more] = [entries.concat(page.entries), page.next, page.more];
      }
      // A replay got in between, and brings a refresh of its own.
      if (lab.screens.generation !== generation) return;
      known = { generation, entries, cursor };
      setShown(entries);
    });
    let seen = '';
    const stop = lab.status.subscribe((status) => {
      const stamp = `${lab.screens.generation} ${status?.eventCount}`;
      // A lab that cannot answer says so itself.
      if (status && stamp !== seen) refresh().catch(() => {});
      seen = stamp;
    });
    return () => {
      wanted.abort();
      stop();
    };
  }, [lab]);
  return shown;
}
