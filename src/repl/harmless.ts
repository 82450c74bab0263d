// Control characters but tab and line feed, and the marks that reorder text on screen.
const ACTIVE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/**
 * Text that a terminal can only display. redis-cli escapes values, but prints errors, statuses and `INFO` as they are,
 * and those may quote whatever a user stored. Everything that reaches a terminal passes through here.
 */
export function harmless(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(ACTIVE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `<${codePointName(character)}>`;
  });
}

export function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}
