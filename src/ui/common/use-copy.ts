import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';

/** Copies what a field shows. Unlike the Clipboard API, this works on plain HTTP. If it fails, the text is left selected. */
export function useCopy(
  field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>,
  shown: string | undefined,
): [copied: boolean, copy: () => void] {
  const [last, setLast] = useState<string | undefined>(undefined);
  const copy = (): void => {
    field.current!.select();
    setLast(document.execCommand('copy') ? shown : undefined);
  };
  return [last !== undefined && last === shown, copy];
}
