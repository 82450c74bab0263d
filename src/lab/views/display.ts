import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import { quoteBytes } from '../../resp/split.ts';

const MAX_SHOWN_BYTES = 600;

/** Bytes for a panel: as text if they are readable UTF-8, else escaped as redis-cli would. A long value is cut. */
export function displayText(bytes: Bytes): string {
  const cut = bytes.length > MAX_SHOWN_BYTES;
  const head = bytes.slice(0, MAX_SHOWN_BYTES);
  // The cut may fall inside a character.
  const text = cut ? bytesToText(head).replace(/\uFFFD$/, '') : bytesToText(head);
  const readable = !/[\uFFFD\p{Cc}\p{Cf}]/u.test(text.replace(/[\n\t]/g, ''));
  return (readable ? text : quoteBytes(head).slice(1, -1)) + (cut ? '…' : '');
}
