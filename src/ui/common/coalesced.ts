/** Runs `job` one at a time. Requests that arrive during a run are all served by a single further one. */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return job();
    });
    running = next.catch(() => {});
    return next;
  };
}
