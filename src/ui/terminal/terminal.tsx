import type { JSX } from 'preact';
import type { TerminalProps } from './props.ts';

export type { TerminalProps };

/** One client's terminal. It fills its parent, which must have a height. */
export function Terminal({ label }: TerminalProps): JSX.Element {
  return <section class="terminal-view" aria-label={label} />;
}
