/** A worker's sign of life. During a long job it says what share is done. */
export interface Pulse {
  readonly pulse: true;
  readonly share?: number;
}

const MIN_GAP_MS = 80;
let lastSentMs = 0;

export function reportProgress(share: number): void {
  if (performance.now() - lastSentMs < MIN_GAP_MS) return;
  lastSentMs = performance.now();
  postMessage({ pulse: true, share } satisfies Pulse);
}
