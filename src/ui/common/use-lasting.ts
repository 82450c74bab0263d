import { useEffect, useState } from 'preact/hooks';

/** Whether a condition has held for a while: long enough to be worth a progress indicator. */
export function useLasting(condition: boolean, durationMs: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    if (!condition) return;
    const timer = setTimeout(() => setLasted(true), durationMs);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}
