import { useEffect, useRef, useState } from 'preact/hooks';
import { coalesced } from '../common/coalesced.ts';
import type { ViewName, ViewQuery, ViewResult } from '../worker/views.ts';
import type { LiveLab } from './live-lab.ts';

const REST_MS = 250;

/** A view that follows the clock as well as the inputs, at most a few times a second. */
export function useLiveView<N extends ViewName>(lab: LiveLab, name: N, query: ViewQuery<N>): ViewResult<N> | undefined {
  const [result, setResult] = useState<ViewResult<N> | undefined>(undefined);
  const shown = useRef('');
  useEffect(() => {
    const wanted = new AbortController();
    const refresh = coalesced(async () => {
      const next = await lab.view(name, query, wanted.signal);
      const json = JSON.stringify(next);
      if (wanted.signal.aborted) return;
      if (json !== shown.current) setResult(next);
      shown.current = json;
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    });
    // A lab that cannot answer says so itself.
    const stop = lab.status.subscribe((status) => status && refresh().catch(() => {}));
    return () => {
      wanted.abort();
      stop();
    };
  }, [lab, JSON.stringify(query)]);
  return result;
}
