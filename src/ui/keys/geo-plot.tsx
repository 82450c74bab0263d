import type { JSX } from 'preact';
import { t } from '../preferences.ts';
import type { PictureProps } from './pictures.tsx';

const SIZE = 140;
const MARGIN = 14;

/** Places on a square with north up and both axes to one scale, numbered by their rank in the sorted set. */
export function GeoPlot({ picture, first, changed }: PictureProps<'geo'>): JSX.Element {
  const { places } = picture;
  const middleOf = (values: readonly number[]): number => (Math.min(...values) + Math.max(...values)) / 2;
  const middle = { x: middleOf(places.map((p) => p.longitude)), y: middleOf(places.map((p) => p.latitude)) };
  const squeeze = Math.cos((middle.y * Math.PI) / 180);
  const points = places.map((p) => ({ x: (p.longitude - middle.x) * squeeze, y: middle.y - p.latitude }));
  const reach = Math.max(...points.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)])) || 1;
  const place = (offset: number): number => SIZE / 2 + ((offset || 0) / reach) * (SIZE / 2 - MARGIN);
  return (
    <div class="picture-geo">
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} role="img" aria-label={t('The places, north up', '위치 (위쪽이 북쪽)')}>
        <path d={`M${SIZE / 2} 0V${SIZE}M0 ${SIZE / 2}H${SIZE}`} />
        {points.map(({ x, y }, at) => (
          <g key={at} transform={`translate(${place(x)} ${place(y)})`} data-changed={changed.has(at)}>
            <circle r={8} />
            <text>{first + at}</text>
          </g>
        ))}
      </svg>
      <ol>
        {places.map(({ member, longitude, latitude }, at) => (
          <li key={at} data-changed={changed.has(at)}>
            <small>{first + at}</small> {member}{' '}
            <small>
              {longitude.toFixed(4)}, {latitude.toFixed(4)}
            </small>
          </li>
        ))}
      </ol>
    </div>
  );
}
