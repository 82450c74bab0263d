import type { ComponentChildren, JSX, Ref } from 'preact';

interface Props {
  readonly label: string;
  readonly children: ComponentChildren;
  readonly ref?: Ref<HTMLElement>;
}

export function Screen({ label, children, ref }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={ref} class="replay-screen" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
