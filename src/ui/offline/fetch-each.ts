/** Leaves some of the browser's six connections to the lesson that the learner has already begun. */
const AT_ONCE = 3;

/** Works through a list of files, a few at a time. After a failure it starts no more, and lets those under way end. */
export async function fetchEach<F>(files: readonly F[], fetchOne: (file: F) => Promise<void>): Promise<void> {
  const queue = [...files];
  const work = async (): Promise<void> => {
    try {
      for (let file = queue.shift(); file; file = queue.shift()) await fetchOne(file);
    } finally {
      queue.length = 0;
    }
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, work)))
    if (outcome.status === 'rejected') throw outcome.reason;
}
