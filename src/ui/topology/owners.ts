import type { SlotRangeView } from '../../lab/views/slots.ts';

export const SLOT_COUNT = 16_384;
const COLOURS = ['accent', 'teal', 'plum', 'rust', 'good', 'muted', 'gold'];

/** A node's slots have the same colour in every picture. */
export const colourOf = (port: number): string => `var(--${COLOURS[(port - 1) % COLOURS.length]})`;

export interface Holding {
  /** Absent: the slots that nobody serves. */
  readonly port: number | undefined;
  readonly ranges: readonly SlotRangeView[];
  readonly slots: number;
  readonly keys: number;
}

/** In the order of their first slots. */
export function holdingsOf(all: readonly SlotRangeView[]): Holding[] {
  return [...new Set(all.map(({ port }) => port))].map((port) => {
    const ranges = all.filter((range) => range.port === port);
    return {
      port,
      ranges,
      slots: ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0),
      keys: ranges.reduce((sum, { keys }) => sum + keys, 0),
    };
  });
}
