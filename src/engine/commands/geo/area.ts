import { type Cell, cellAt, type Edges, edgesOf, FULL_DEPTH, type Position, shifted } from './grid.ts';
import { asin, cos, fusedMultiplyAdd, sin } from './precise-math.ts';

/** Sizes are in the unit that the client chose. */
export type Shape = { readonly metersPerUnit: number } & (
  | { readonly radius: number }
  | { readonly width: number; readonly height: number }
);

const EARTH_RADIUS_METERS = 6372797.560856;
const HALF_EQUATOR_METERS = 20037726.37;
const RADIANS_PER_DEGREE = Math.PI / 180;

/** Steps east and north. Unsorted results come in this order of cells. */
const NEIGHBOURHOOD = [
  [0, 0],
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const;

function radiansBetween(fromDegrees: number, toDegrees: number): number {
  return fusedMultiplyAdd(-fromDegrees, RADIANS_PER_DEGREE, toDegrees * RADIANS_PER_DEGREE);
}

/** The haversine formula, rounded where Redis's ARM build rounds it. */
export function metersBetween(from: Position, to: Position): number {
  const fromLatitude = from.latitude * RADIANS_PER_DEGREE;
  const toLatitude = to.latitude * RADIANS_PER_DEGREE;
  const across = sin(radiansBetween(from.longitude, to.longitude) / 2);
  const along = sin((toLatitude - fromLatitude) / 2);
  const haversine = fusedMultiplyAdd(along, along, cos(fromLatitude) * cos(toLatitude) * across * across);
  return 2 * EARTH_RADIUS_METERS * asin(Math.sqrt(Math.min(haversine, 1)));
}

/** A position's distance from the center, if it lies within the shape. */
export function metersIfInside(center: Position, shape: Shape, position: Position): number | undefined {
  if ('radius' in shape) {
    const meters = metersBetween(center, position);
    return meters > shape.radius * shape.metersPerUnit ? undefined : meters;
  }
  const radiansNorth = radiansBetween(position.latitude, center.latitude);
  if (EARTH_RADIUS_METERS * Math.abs(radiansNorth) > (shape.height * shape.metersPerUnit) / 2) return undefined;
  const metersEast = metersBetween(position, { longitude: center.longitude, latitude: position.latitude });
  return metersEast > (shape.width * shape.metersPerUnit) / 2 ? undefined : metersBetween(center, position);
}

/** The center's cell and those of its neighbours that the shape reaches, at a depth where they cover it. */
export function coveringCells(center: Position, shape: Shape): Cell[] {
  const extent = extentOf(center, shape);
  let home = cellAt(center, depthFor(center, shape));
  if (home.depth > 1 && overflowsNeighbours(home, extent)) home = cellAt(center, home.depth - 1);
  // Two columns by two rows: the neighbours on opposite sides are the same cell.
  if (home.depth === 1) return [home, shifted(home, 0, 1), shifted(home, 1, 0), shifted(home, 1, 1)];
  const { west, east, south, north } = edgesOf(home);
  const needless = {
    columns: [west < extent.west, false, east > extent.east],
    rows: [south < extent.south, false, north > extent.north],
  };
  return NEIGHBOURHOOD.filter(([column, row]) => !needless.columns[column + 1] && !needless.rows[row + 1]).map(
    ([column, row]) => shifted(home, column, row),
  );
}

function halfSizes(shape: Shape): [width: number, height: number] {
  return 'radius' in shape ? [shape.radius, shape.radius] : [shape.width / 2, shape.height / 2];
}

/** A box of degrees round the shape, which is widest on the side nearer to the pole. */
function extentOf({ longitude, latitude }: Position, shape: Shape): Edges {
  const [halfWidth, halfHeight] = halfSizes(shape);
  const radians = (size: number): number => (size * shape.metersPerUnit) / EARTH_RADIUS_METERS;
  const tall = radians(halfHeight) / RADIANS_PER_DEGREE;
  const polewards = latitude < 0 ? latitude - tall : latitude + tall;
  const wide = radians(halfWidth) / cos(polewards * RADIANS_PER_DEGREE) / RADIANS_PER_DEGREE;
  return { west: longitude - wide, east: longitude + wide, south: latitude - tall, north: latitude + tall };
}

function depthFor({ latitude }: Position, shape: Shape): number {
  const [halfWidth, halfHeight] = halfSizes(shape);
  const reach = 'radius' in shape ? shape.radius : Math.sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
  let doublings = 0;
  for (let meters = reach * shape.metersPerUnit; meters < HALF_EQUATOR_METERS && doublings < 32; meters *= 2)
    doublings++;
  // Columns grow narrow towards the poles.
  const narrowing = Number(Math.abs(latitude) > 66) + Number(Math.abs(latitude) > 80);
  return Math.min(Math.max(doublings - 1 - narrowing, 1), FULL_DEPTH);
}

function overflowsNeighbours(home: Cell, extent: Edges): boolean {
  const { north, east } = edgesOf(shifted(home, 1, 1));
  const { south, west } = edgesOf(shifted(home, -1, -1));
  return north < extent.north || south > extent.south || east < extent.east || west > extent.west;
}
