import { fusedMultiplyAdd } from './precise-math.ts';

/** In degrees. */
export interface Position {
  readonly longitude: number;
  readonly latitude: number;
}

/** A box of the map, which is cut into 2^`depth` columns and as many rows. */
export interface Cell {
  readonly column: number;
  readonly row: number;
  readonly depth: number;
}

export interface Edges {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
}

export const MAX_LONGITUDE = 180;
/** Where the square Mercator map ends. */
export const MAX_LATITUDE = 85.05112878;
/** A score names one cell of this depth. */
export const FULL_DEPTH = 26;

const WORD = 2 ** 32;
const GEOHASH_ALPHABET = '0123456789bcdefghjkmnpqrstuvwxyz';

export function cellAt({ longitude, latitude }: Position, depth: number, maxLatitude = MAX_LATITUDE): Cell {
  const place = (degrees: number, max: number): number => Math.floor(((degrees + max) / (2 * max)) * (1 << depth));
  return { column: place(longitude, MAX_LONGITUDE), row: place(latitude, maxLatitude), depth };
}

/** The cell some columns east and rows north. The map wraps round both ways. */
export function shifted({ column, row, depth }: Cell, east: number, north: number): Cell {
  const move = (place: number, by: number): number => (by === 0 ? place : (place + by) & ((1 << depth) - 1));
  return { column: move(column, east), row: move(row, north), depth };
}

export function edgesOf({ column, row, depth }: Cell): Edges {
  const degrees = (place: number, max: number): number => fusedMultiplyAdd(place / (1 << depth), 2 * max, -max);
  return {
    west: degrees(column, MAX_LONGITUDE),
    east: degrees(column + 1, MAX_LONGITUDE),
    south: degrees(row, MAX_LATITUDE),
    north: degrees(row + 1, MAX_LATITUDE),
  };
}

/** The scores `[from, to)` of the positions in a cell. */
export function scoresIn(cell: Cell): [from: number, to: number] {
  const width = (1 << (FULL_DEPTH - cell.depth)) * (1 << (FULL_DEPTH - cell.depth));
  const from = numberOf(cell) * width;
  return [from, from + width];
}

export function scoreAt(position: Position): number {
  return numberOf(cellAt(position, FULL_DEPTH));
}

/** The middle of a score's cell. Any score has one, since `ZADD` can write to the same key. */
export function positionOf(score: number): Position {
  const high = Math.min(Math.max(score, 0) / WORD, WORD - 1) >>> 0;
  const low = score >= WORD * WORD ? WORD - 1 : Math.max(score, 0) >>> 0;
  const unweave = (shift: number): number => evenBits(high >>> shift) * 0x10000 + evenBits(low >>> shift);
  const { west, east, south, north } = edgesOf({ column: unweave(1), row: unweave(0), depth: FULL_DEPTH });
  return {
    longitude: Math.min((west + east) / 2, MAX_LONGITUDE),
    latitude: Math.min((south + north) / 2, MAX_LATITUDE),
  };
}

/** The standard geohash, whose rows run from pole to pole. A score has too few bits for an eleventh character. */
export function geohashOf(position: Position): string {
  const { column, row, depth } = cellAt(position, FULL_DEPTH, 90);
  const fiftyBits = Math.floor(numberOf({ column: column % (1 << depth), row, depth }) / 4);
  const digits = fiftyBits.toString(32).padStart(10, '0');
  return Array.from(`${digits}0`, (digit) => GEOHASH_ALPHABET[Number.parseInt(digit, 32)]).join('');
}

/** The bits of the column and the row in turn, so that cells near each other mostly have numbers near each other. */
function numberOf({ column, row }: Cell): number {
  const weave = (shift: number): number => spacedBits(column >>> shift) * 2 + spacedBits(row >>> shift);
  return weave(16) * WORD + weave(0);
}

/** The low 16 bits, moved to the even places. */
function spacedBits(value: number): number {
  let spaced = 0;
  for (let bit = 0; bit < 16; bit++) spaced |= (value & (1 << bit)) << bit;
  return spaced;
}

function evenBits(value: number): number {
  let packed = 0;
  for (let bit = 0; bit < 16; bit++) packed |= (value >>> bit) & (1 << bit);
  return packed;
}
