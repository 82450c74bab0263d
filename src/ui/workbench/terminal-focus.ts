import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';

export function focusTerminal(within: HTMLElement | null): void {
  within?.querySelector<HTMLElement>('[data-current="true"] textarea')?.focus();
}

/** For a button's `mousedown`: the focus stays in the terminal, so that typing can go on. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

/** Ctrl+` jumps into the terminal, and from there back to where the focus was. */
export function useTerminalShortcut(terminals: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    let before: Element | null = null;
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.code !== 'Backquote' || !event.ctrlKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (terminals.current?.contains(document.activeElement)) {
        const canReturn = before instanceof HTMLElement && before.isConnected && before !== document.body;
        (canReturn ? (before as HTMLElement) : document.querySelector('h1'))?.focus();
      } else {
        before = document.activeElement;
        focusTerminal(terminals.current);
      }
    };
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
}
