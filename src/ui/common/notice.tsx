import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly tone: 'info' | 'warning' | 'problem';
  /** Spans its container, edge to edge. */
  readonly banner?: boolean;
  readonly children: ComponentChildren;
}

export function Notice({ tone, banner, children }: Props): JSX.Element {
  return (
    <div class={banner ? 'notice banner' : 'notice'} data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      {children}
    </div>
  );
}
