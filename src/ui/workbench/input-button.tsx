import type { ComponentChildren, JSX } from 'preact';
import type { LiveLab } from './live-lab.ts';
import { keepFocus } from './terminal-focus.ts';

interface Props {
  readonly lab: LiveLab;
  readonly line: string;
  readonly label: string;
  readonly outlined?: boolean;
  readonly children: ComponentChildren;
}

/** A button that types a line. Its tooltip shows the line. */
export function InputButton({ lab, line, label, outlined, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={outlined ? 'button small' : 'button quiet small'}
      aria-label={label}
      title={`${label} (${line})`}
      onMouseDown={keepFocus}
      onClick={() => lab.enter(line)}
    >
      {children}
    </button>
  );
}
