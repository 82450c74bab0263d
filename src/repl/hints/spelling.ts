// The Latin keys under each letter of the standard Korean keyboard, in Unicode's order.
const INITIALS = 'r R s e E f a q Q t T d w W c z x v g'.split(' ');
const VOWELS = 'k o i O j p u P h hk ho hl y n nj np nl b m ml l'.split(' ');
const FINALS = 'r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g'.split(' ');
const LONE_CONSONANTS = 'r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g'.split(' ');

const BLOCKS: readonly (readonly [first: number, keys: readonly string[]])[] = [
  [0x1100, INITIALS],
  [0x1161, VOWELS],
  [0x11a8, FINALS],
  [0x3131, [...LONE_CONSONANTS, ...VOWELS]],
];

/** What the same keystrokes give with the keyboard in English: `ㅎㄷㅅ` is `get`. */
export function keysBehindHangul(text: string): string {
  return text.normalize('NFD').replace(/\p{Script=Hangul}/gu, (letter) => {
    const code = letter.charCodeAt(0);
    return BLOCKS.map(([first, keys]) => keys[code - first]).find((keys) => keys !== undefined) ?? letter;
  });
}

/** The names that `typed` is most likely a slip for. */
export function nearestNames(typed: string, names: readonly string[]): string[] {
  const allowed = typed.length >= 6 ? 2 : 1;
  if (typed.length < 2 || typed.length > 30) return [];
  const scored = names.map((name) => ({ name, slips: slipsBetween(typed, name) }));
  const fewest = Math.min(allowed, ...scored.map(({ slips }) => slips));
  return scored.filter(({ slips }) => slips === fewest).map(({ name }) => name);
}

/** How many letters must be added, dropped, changed or swapped with a neighbour. */
function slipsBetween(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]!];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = swapped ? rows[i - 2]![j - 2]! + 1 : above[j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(changed, above[j]! + 1, row[j - 1]! + 1));
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}
