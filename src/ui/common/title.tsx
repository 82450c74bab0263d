import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { say } from '../preferences.ts';
import { useSite } from '../site.ts';

let navigated = false;
addEventListener('hashchange', () => {
  navigated = true;
});

/** A page's heading. It names the tab too, and takes the focus when the learner arrives from another page. */
export function Title({ text, tab = text }: { readonly text: string; readonly tab?: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const name = say(useSite().course.name);
  useLayoutEffect(() => {
    document.title = tab === name ? name : `${tab} · ${name}`;
  }, [tab, name]);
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
