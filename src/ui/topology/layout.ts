export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

/** Nothing here changes in a failover, so that no node moves while the learner watches. */
export interface Seat {
  readonly port: number;
  readonly zone: string | undefined;
  /** Whether it would rather be in the first lane. */
  readonly front: boolean;
}

export type Curve = readonly [Point, Point, Point, Point];

/** Two lanes of cards that face each other. Every link runs in the channel between them, and so crosses no card. */
export interface Plan extends Size {
  /** The lanes are columns, for want of width. */
  readonly upright: boolean;
  readonly cards: ReadonlyMap<number, Box & { readonly lane: number }>;
  readonly zones: readonly (Box & { readonly name: string })[];
}

const CARD_HEIGHT = 68;
const CARD_WIDTH = { least: 104, most: 164 };
const CHANNEL = { least: 64, most: 230 };
const MAX_PITCH = { row: 230, column: 130 };
const GAP = 10;
const ZOOMS = [1, 0.9, 0.8];
/** Room for the tags on a card's edge, and for a zone's name. */
const MARGIN = { plain: 14, zoned: 34 };

const within = (value: number, { least, most }: typeof CHANNEL): number => Math.min(Math.max(value, least), most);

function lanesOf(seats: readonly Seat[], slack: number): [Seat[], Seat[]] {
  const [first, second] = [seats.filter(({ front }) => front), seats.filter(({ front }) => !front)];
  while (first.length - second.length > slack) second.push(first.pop()!);
  while (second.length - first.length > slack) first.push(second.pop()!);
  const byPort = (a: Seat, b: Seat): number => a.port - b.port;
  return [first.sort(byPort), second.sort(byPort)];
}

/** It is taller than `room` only if the cards cannot fit otherwise. Each of `zoneNames` gets a place, even if empty. */
export function planOf(seats: readonly Seat[], room: Size, zoneNames: readonly string[] = []): Plan {
  const names = [...new Set([...zoneNames, ...seats.map(({ zone }) => zone)])];
  const zoned = names.some((name) => name !== undefined);
  const groups = names.map((name) => {
    const members = seats.filter(({ zone }) => zone === name);
    const lanes = lanesOf(members, 1);
    return { name, lanes, span: Math.max(1, ...lanes.map(({ length }) => length)) };
  });
  const places = groups.reduce((sum, { span }) => sum + span, 0);
  const margin = zoned ? MARGIN.zoned : MARGIN.plain;
  const upright = (room.width - GAP) / places < CARD_WIDTH.least + GAP;
  const height = Math.max(
    room.height,
    upright ? places * (CARD_HEIGHT + margin) + GAP : 2 * (CARD_HEIGHT + margin) + CHANNEL.least,
  );
  const [length, breadth] = upright ? [height, room.width] : [room.width, height];
  const pitch = Math.min((length - GAP) / places, upright ? MAX_PITCH.column : MAX_PITCH.row);
  const width = within(upright ? breadth * 0.33 : pitch - (zoned ? 2 : 1.4) * GAP, CARD_WIDTH);
  const [along, across] = upright ? [CARD_HEIGHT, width] : [width, CARD_HEIGHT];
  const channel = within(breadth - 2 * (across + (upright ? MARGIN.plain : margin)), CHANNEL);
  const side = (breadth - channel) / 2 - across;
  const box = (at: number, over: number, long: number, broad: number): Box =>
    upright ? { x: over, y: at, width: broad, height: long } : { x: at, y: over, width: long, height: broad };
  const cards = new Map<number, Box & { lane: number }>();
  const zones: (Box & { name: string })[] = [];
  let start = (length - pitch * places) / 2;
  for (const { name, lanes, span } of groups) {
    for (const [lane, members] of lanes.entries()) {
      for (const [index, { port }] of members.entries()) {
        const middle = start + pitch * (index + (span - members.length + 1) / 2) + (upright ? margin / 4 : 0);
        cards.set(port, { ...box(middle - along / 2, side + lane * (across + channel), along, across), lane });
      }
    }
    const rim = upright ? GAP - 2 : margin - 4;
    if (name !== undefined)
      zones.push({ name, ...box(start + 2, side - rim, span * pitch - 4, 2 * (across + rim) + channel) });
    start += span * pitch;
  }
  return { width: room.width, height, upright, cards, zones };
}

/** Shrinks the picture a little before it resorts to scrolling. */
export function fittedPlanOf(
  seats: readonly Seat[],
  room: Size,
  zoneNames: readonly string[],
): Plan & { readonly zoom: number } {
  const plans = ZOOMS.map((zoom) => ({
    ...planOf(seats, { width: room.width / zoom, height: room.height / zoom }, zoneNames),
    zoom,
  }));
  return plans.find(({ height, zoom }) => height <= room.height / zoom) ?? plans.at(-1)!;
}

/** The same line in either direction. Each leaves its card on the side of the other end, so that arrowheads stay apart. */
export function curveOf({ cards, upright }: Plan, fromPort: number, toPort: number): Curve {
  const turn = ({ x, y }: Point): Point => (upright ? { x: y, y: x } : { x, y });
  const edgeOf = (port: number): Point & { length: number; inward: number } => {
    const { lane, width, height, ...corner } = cards.get(port)!;
    const [{ x, y }, size] = [turn(corner), turn({ x: width, y: height })];
    return { x: x + size.x / 2, y: lane === 0 ? y + size.y : y, length: size.x, inward: lane === 0 ? 1 : -1 };
  };
  const [from, to] = [edgeOf(fromPort), edgeOf(toPort)];
  const apart = (to.x - from.x) / from.length;
  const sameLane = from.inward === to.inward;
  const shift =
    from.length * (sameLane ? (Math.sign(apart) * 0.5) / (0.3 + Math.abs(apart)) : Math.tanh(apart / 3) / 4);
  const facing = [...cards.keys()].map(edgeOf).find(({ inward }) => inward !== from.inward);
  const channel = facing ? Math.abs(facing.y - from.y) : CHANNEL.least;
  const reach = channel * (sameLane ? Math.min(0.14 + 0.13 * Math.abs(apart), 0.62) : 0.3);
  const [startX, endX] = [from.x + shift, to.x - shift];
  return [
    turn({ x: startX, y: from.y }),
    turn({ x: startX, y: from.y + from.inward * reach }),
    turn({ x: endX, y: to.y + to.inward * reach }),
    turn({ x: endX, y: to.y }),
  ];
}

export function pointOn([a, b, c, d]: Curve, share: number): Point {
  const rest = 1 - share;
  const mix = (axis: keyof Point): number =>
    rest ** 3 * a[axis] + 3 * rest * share * (rest * b[axis] + share * c[axis]) + share ** 3 * d[axis];
  return { x: mix('x'), y: mix('y') };
}

export const pathOf = ([start, ...rest]: Curve): string =>
  `M${start.x.toFixed(1)} ${start.y.toFixed(1)}C${rest.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(' ')}`;

const SHARES = [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.12, 0.88];

/** How far along a curve to put something of that size, clear of what is `taken`. The place is then taken too. */
export function claimSpot(curve: Curve, size: Size, taken: Box[]): number {
  const clearance = (share: number): number => {
    const { x, y } = pointOn(curve, share);
    const gaps = taken.map((other) =>
      Math.max(
        Math.abs(other.x - x) - (other.width + size.width) / 2,
        Math.abs(other.y - y) - (other.height + size.height) / 2,
      ),
    );
    return Math.min(0, ...gaps);
  };
  const best = SHARES.reduce((leader, share) => (clearance(share) > clearance(leader) ? share : leader));
  taken.push({ ...pointOn(curve, best), ...size });
  return best;
}

export function placed({ x, y, width, height }: Point & Partial<Size>): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, ...(width !== undefined && { width: `${width}px`, height: `${height}px` }) };
}
