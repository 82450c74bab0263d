import { useLayoutEffect, useMemo } from 'preact/hooks';

/** Something that lives exactly as long as the component. */
export function useOwned<T extends { dispose(): void }>(make: () => T): T {
  const owned = useMemo(make, []);
  useLayoutEffect(() => () => owned.dispose(), []);
  return owned;
}
