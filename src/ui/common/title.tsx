import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

let navigated = false;
addEventListener('hashchange', () => {
  navigated = true;
});

/** A page's heading. It names the tab too, and takes the focus when the learner arrives from another page. */
export function Title({ text, tab = text }: { readonly text: string; readonly tab?: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${tab} · Keydojo`;
  }, [tab]);
  useLayoutEffect(() => {
    if (!navigated) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}
