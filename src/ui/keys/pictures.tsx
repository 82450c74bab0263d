import './pictures.css';
import type { JSX } from 'preact';
import type { Picture } from '../../lab/views/value.ts';
import { counted, formatCount, formatMoment } from '../common/format.ts';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { bitAt } from './changes.ts';
import { GeoPlot } from './geo-plot.tsx';
import { Countdown } from './parts.tsx';

export interface PictureProps<K extends Picture['kind'] = Picture['kind']> {
  readonly lab: LiveLab;
  readonly picture: Picture & { readonly kind: K };
  /** The index of the page's first element, for values that have an order. */
  readonly first: number;
  /** Of the whole value. */
  readonly size: number;
  readonly changed: ReadonlySet<number>;
}

const PICTURES: { readonly [K in Picture['kind']]: (props: PictureProps<K>) => JSX.Element } = {
  text: Text,
  list: Cells,
  set: Chips,
  hash: Fields,
  zset: Ranking,
  bitmap: Bits,
  hyperloglog: Estimate,
  stream: Timeline,
  geo: GeoPlot,
};

export function ValuePicture(props: PictureProps): JSX.Element {
  const Drawing = PICTURES[props.picture.kind] as (props: PictureProps) => JSX.Element;
  return <Drawing {...props} />;
}

const orEmpty = (text: string): string => text || '""';

function Text({ picture, changed }: PictureProps<'text'>): JSX.Element {
  return (
    <p class="picture-text" data-changed={changed.has(0)}>
      {orEmpty(picture.text)}
    </p>
  );
}

function Cells({ picture, first, size, changed }: PictureProps<'list'>): JSX.Element {
  const endAt = (index: number): string =>
    [index === 0 && 'LEFT', index === size - 1 && 'RIGHT'].filter(Boolean).join(' ');
  return (
    <ol class="picture-cells">
      {picture.items.map((item, at) => (
        <li key={at}>
          <small>{first + at}</small>
          <span data-changed={changed.has(at)}>{orEmpty(item)}</span>
          <small>
            {first + at - size} <b>{endAt(first + at)}</b>
          </small>
        </li>
      ))}
    </ol>
  );
}

function Chips({ picture, changed }: PictureProps<'set'>): JSX.Element {
  return (
    <ul class="picture-chips">
      {picture.items.map((item, at) => (
        <li key={at} data-changed={changed.has(at)}>
          {orEmpty(item)}
        </li>
      ))}
    </ul>
  );
}

function Fields({ lab, picture, changed }: PictureProps<'hash'>): JSX.Element {
  return (
    <table class="picture-fields">
      <tbody>
        {picture.fields.map(({ field, value, expiresAtMs }, at) => (
          <tr key={at} data-changed={changed.has(at)}>
            <th scope="row">{orEmpty(field)}</th>
            <td>{orEmpty(value)}</td>
            <td>
              <Countdown lab={lab} untilMs={expiresAtMs} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ranking({ picture, first, changed }: PictureProps<'zset'>): JSX.Element {
  const scores = picture.members.map(({ score }) => Number(score.replace('inf', 'Infinity')));
  const finite = scores.filter(Number.isFinite);
  const low = Math.min(0, ...finite);
  const span = Math.max(0, ...finite) - low || 1;
  const percent = (score: number): number => Math.min(Math.max(((score - low) / span) * 100, 1), 100);
  return (
    <ol class="picture-ranking">
      {picture.members.map(({ member, score }, at) => (
        <li key={at} data-changed={changed.has(at)}>
          <small>{first + at}</small>
          <span>{orEmpty(member)}</span>
          <i style={{ width: `${percent(scores[at]!)}%` }} />
          <b>{score}</b>
        </li>
      ))}
    </ol>
  );
}

function Bits({ picture: { bytes, setBits }, first, changed }: PictureProps<'bitmap'>): JSX.Element {
  const offsetsOf = (byte: number): number[] => Array.from({ length: 8 }, (_, bit) => byte * 8 + bit);
  return (
    <>
      <p class="picture-note">{t(`${counted(setBits, 'bit')} set`, `1인 비트 ${formatCount(setBits)}개`)}</p>
      <ol class="picture-bits">
        {Array.from(bytes, (_, byte) => (
          <li key={byte}>
            <small>{(first + byte) * 8}</small>
            {offsetsOf(byte).map((offset) => (
              <span
                key={offset}
                title={`${first * 8 + offset}`}
                data-bit={bitAt(bytes, offset)}
                data-changed={changed.has(offset)}
              >
                {bitAt(bytes, offset)}
              </span>
            ))}
          </li>
        ))}
      </ol>
    </>
  );
}

const DENSE_BYTES = 12_304;

function Estimate({ picture: { estimate, dense }, size, changed }: PictureProps<'hyperloglog'>): JSX.Element {
  return (
    <div class="picture-estimate">
      <p>
        <strong data-changed={changed.has(0)}>≈ {formatCount(estimate)}</strong>{' '}
        {t('distinct elements. Standard error 0.81%.', '개의 고유한 요소. 표준 오차 0.81%')}
      </p>
      <div class="gauge">
        <i style={{ width: `${Math.min((size / DENSE_BYTES) * 100, 100)}%` }} />
      </div>
      <p>
        {dense
          ? t(
              'A dense HyperLogLog: it will never grow past these 12 KB.',
              'dense HyperLogLog입니다. 12 KB에서 더 커지지 않습니다.',
            )
          : t('A sparse HyperLogLog: it grows to 12 KB at most.', 'sparse HyperLogLog입니다. 최대 12 KB까지 커집니다.')}
      </p>
    </div>
  );
}

function Timeline({ lab, picture, changed }: PictureProps<'stream'>): JSX.Element {
  return (
    <>
      <p class="picture-note">
        {picture.entries.length > 0
          ? t('Newest first', '최신순')
          : t('The stream is empty.', '스트림이 비어 있습니다.')}
      </p>
      <ol class="picture-timeline">
        {picture.entries.map(({ id, fields }, at) => (
          <li key={id} data-changed={changed.has(at)}>
            <b>{id}</b> <small>{formatMoment(Number.parseInt(id, 10), lab.scenario.timeZone)}</small>
            <div>
              {fields.map(([field, value], place) => (
                <span key={place}>
                  <span class="muted">{orEmpty(field)}</span> {orEmpty(value)}
                </span>
              ))}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
