import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import { err } from '../../errors.ts';
import { doubleArgument, doubleReply, formatSixPlaces } from '../../syntax/doubles.ts';
import type { Options } from '../../syntax/options.ts';
import type { Shape } from './area.ts';
import { MAX_LATITUDE, MAX_LONGITUDE, type Position } from './grid.ts';

const METERS_PER_UNIT = new Map(Object.entries({ m: 1, km: 1000, ft: 0.3048, mi: 1609.34 }));
const DISTANCE_PLACES = 4;

export function unitArgument(text: Bytes): number {
  const meters = METERS_PER_UNIT.get(asciiLower(text));
  if (meters === undefined) throw err('unsupported unit provided. please use M, KM, FT, MI');
  return meters;
}

export function positionArguments(options: Options): Position {
  const longitude = doubleArgument(options.value());
  const latitude = doubleArgument(options.value());
  if (Math.abs(longitude) > MAX_LONGITUDE || Math.abs(latitude) > MAX_LATITUDE) {
    throw err(`invalid longitude,latitude pair ${formatSixPlaces(longitude)},${formatSixPlaces(latitude)}`);
  }
  return { longitude, latitude };
}

export function circleArguments(options: Options): Shape {
  const radius = doubleArgument(options.value(), 'need numeric radius');
  if (radius < 0) throw err('radius cannot be negative');
  return { radius, metersPerUnit: unitArgument(options.value()) };
}

export function boxArguments(options: Options): Shape {
  const width = doubleArgument(options.value(), 'need numeric width');
  const height = doubleArgument(options.value(), 'need numeric height');
  if (width < 0 || height < 0) throw err('height or width cannot be negative');
  return { width, height, metersPerUnit: unitArgument(options.value()) };
}

export function positionReply({ longitude, latitude }: Position): Reply {
  return [doubleReply(longitude), doubleReply(latitude)];
}

/** Always a string with four decimal places, in RESP3 too. A tie goes to the even digit. */
export function distanceReply(distance: number): Reply {
  const scaled = distance * 10 ** DISTANCE_PLACES;
  const rounded = scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled);
  return (rounded / 10 ** DISTANCE_PLACES).toFixed(DISTANCE_PLACES);
}
