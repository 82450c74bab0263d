import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Dashboard, Series } from '../../lab/views/dashboard.ts';
import { say, t, theme } from '../preferences.ts';
import { type ChartSpec, type Line, lineOf, originMsOf } from './charts.ts';
import { Plot, type Tick } from './plot.ts';

const MIN_SPAN_SECONDS = 10;

interface Props {
  readonly chart: ChartSpec;
  readonly dashboard: Dashboard;
  readonly ticks: readonly Tick[];
}

const firstMs = ({ points, startMs }: Series): number => points[0]?.startMs ?? startMs;

/** The previous run is moved to begin where the shown part of this one does. */
function linesOf({ traces, counts }: ChartSpec, { current, previous }: Dashboard): Line[] {
  const skippedMs = firstMs(current) - originMsOf(current);
  return [
    previous ? lineOf(previous, traces[0]!.metric, counts === true, firstMs(previous) - skippedMs) : [[], []],
    ...traces.map(({ metric }) => lineOf(current, metric, counts === true, originMsOf(current))),
  ];
}

function rangeOf({ current, durationMs }: Dashboard, lines: readonly Line[], ticks: readonly Tick[]): [number, number] {
  const from = (firstMs(current) - originMsOf(current)) / 1000;
  const least =
    durationMs === undefined ? from + MIN_SPAN_SECONDS : (current.startMs - originMsOf(current) + durationMs) / 1000;
  return [from, Math.max(least, ticks.at(-1)?.seconds ?? 0, ...lines.map(([seconds]) => seconds.at(-1) ?? 0))];
}

/** One figure over time. Its heading gives the whole run's, or under the pointer, that moment's. */
export function Chart({ chart, dashboard, ticks }: Props): JSX.Element {
  const { current, previous } = dashboard;
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot | undefined>(undefined);
  const [hovered, setHovered] = useState<number | undefined>(undefined);
  const lines = useMemo(() => linesOf(chart, dashboard), [dashboard]);
  const shape = `${theme.value} ${chart.traces.map(({ metric }) => metric)}`;
  useLayoutEffect(() => {
    plot.current = new Plot(element.current!, chart, setHovered);
    return () => plot.current?.dispose();
  }, [shape]);
  useLayoutEffect(() => plot.current!.show({ lines, ticks, range: rangeOf(dashboard, lines, ticks) }), [lines, shape]);

  const atMoment = (value: number): string => `${chart.format(value)}${chart.counts ? '/s' : ''}`;
  const reading = ([seconds, values]: Line, overall: number | undefined): string => {
    if (hovered === undefined) return overall === undefined ? '–' : chart.format(overall);
    const value = values[seconds.findIndex((each) => each >= hovered)];
    return typeof value === 'number' ? atMoment(value) : '–';
  };
  const peakOf = ([seconds, values]: Line): string => {
    const peak = Math.max(...values.map((value) => value ?? 0), 0);
    const at = seconds[values.indexOf(peak)] ?? 0;
    return t(`highest ${atMoment(peak)}, at ${at} s`, `최고 ${atMoment(peak)}, ${at}초 시점`);
  };
  const summary = `${say(chart.title)}: ${peakOf(lines[1]!)}.${previous ? ` ${t('Previous run', '이전 실행')}: ${peakOf(lines[0]!)}.` : ''}`;
  return (
    <figure class="chart" data-chart={chart.id}>
      <figcaption>
        <strong>{say(chart.title)}</strong>
        <span class="readings">
          {chart.traces.map(({ metric, name, colour }, at) => (
            <span key={metric} style={{ color: `var(--${colour})` }}>
              {name && `${say(name)} `}
              <b>{reading(lines[at + 1]!, current.figures[metric])}</b>
              {at === 0 && previous && (
                <span class="muted">
                  {' '}
                  ({t('was', '이전')} {reading(lines[0]!, previous.figures[metric])})
                </span>
              )}
            </span>
          ))}
        </span>
      </figcaption>
      <div ref={element} class="plot" role="img" aria-label={summary} />
    </figure>
  );
}
