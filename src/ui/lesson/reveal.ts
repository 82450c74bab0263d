import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Scrolls an element into view whenever `cause` changes, but not for what is there when the page opens. */
export function useReveal<E extends HTMLElement>(
  cause: unknown,
  block: ScrollLogicalPosition = 'nearest',
): RefObject<E | null> {
  const element = useRef<E>(null);
  const last = useRef(cause);
  useLayoutEffect(() => {
    if (cause !== last.current) element.current?.scrollIntoView({ block });
    last.current = cause;
  }, [cause]);
  return element;
}
