const RANGE = /…\[(\d+(?:\.\d+)?)\.\.(\d+(?:\.\d+)?)\]/g;
const WHOLE_NUMBER = String.raw`(?<![\d.,])(\d[\d,]*(?:\.\d+)?)(?![.,]?\d)`;

export const withoutRanges = (written: string): string => written.replace(RANGE, '…');

const squeezed = (text: string): string => text.replace(/ +/g, ' ');
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** `…` stands for any text, `…[1..9]` for a number in that range, and columns may be of any width. */
export function abridges(written: string, actual: string): boolean {
  // Splitting leaves each range's two ends between the texts around it.
  const texts = squeezed(written)
    .split(RANGE)
    .filter((_, at) => at % 3 === 0);
  const form = texts.map((text) => text.split('…').map(literal).join('.*')).join(WHOLE_NUMBER);
  const figures = new RegExp(`^${form}$`, 's').exec(squeezed(actual))?.slice(1);
  if (figures === undefined) return false;
  return [...written.matchAll(RANGE)].every(([, low, high], at) => {
    const figure = Number(figures[at]!.replaceAll(',', ''));
    return figure >= Number(low) && figure <= Number(high);
  });
}
