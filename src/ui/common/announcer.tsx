import { signal } from '@preact/signals';
import type { JSX } from 'preact';

const latest = signal({ number: 0, text: '' });

/** Has a screen reader say this, even if it has just said the same. */
export function announce(text: string): void {
  latest.value = { number: latest.peek().number + 1, text };
}

export function Announcer(): JSX.Element {
  const { number, text } = latest.value;
  return (
    <div id="announcer" class="unseen" aria-live="polite">
      <p key={number}>{text}</p>
    </div>
  );
}
