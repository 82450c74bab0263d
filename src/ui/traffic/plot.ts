import 'uplot/dist/uPlot.min.css';
import uPlot from 'uplot';
import type { ChartSpec, Line } from './charts.ts';

export interface Tick {
  readonly seconds: number;
  readonly label: string;
}

export interface PlotData {
  /** The previous run's, and then one for each trace. */
  readonly lines: readonly Line[];
  readonly range: readonly [number, number];
  readonly ticks: readonly Tick[];
}

/** A canvas that fills its parent. Its colours are read once, so another theme needs another plot. */
export class Plot {
  private readonly plot: uPlot;
  private readonly observer: ResizeObserver;
  private readonly styles = getComputedStyle(document.documentElement);
  private data: PlotData = { lines: [], range: [0, 1], ticks: [] };

  constructor(parent: HTMLElement, chart: ChartSpec, onHover: (seconds: number | undefined) => void) {
    const axis = {
      stroke: this.colour('muted'),
      font: `10px ${this.colour('font-text')}`,
      ticks: { show: false },
      gap: 3,
    };
    const label = (value: number): string => `${chart.format(value)}${chart.counts ? '/s' : ''}`;
    const options: uPlot.Options = {
      width: parent.clientWidth,
      height: parent.clientHeight,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false }, sync: { key: 'traffic' } },
      scales: {
        x: { time: false, range: () => [...this.data.range] },
        y: { range: (_, __, max) => [0, chart.max ?? Math.max(max * 1.08 || 1, chart.counts ? 4 : 0)] },
      },
      axes: [
        { ...axis, size: 18, space: 48, grid: { show: false }, values: (_, all) => all.map((each) => `${each} s`) },
        {
          ...axis,
          size: 52,
          space: 22,
          ...(chart.steps && { incrs: chart.steps }),
          grid: { stroke: this.colour('line'), width: 1 },
          values: (_, all) => all.map((value) => (value === 0 ? '' : label(value))),
        },
      ],
      series: [{}, ...this.seriesOf(chart)],
      hooks: {
        draw: [() => this.drawTicks()],
        setCursor: [({ cursor: { idx }, data }) => onHover(typeof idx === 'number' ? data[0][idx] : undefined)],
      },
    };
    this.plot = new uPlot(options, [[]], parent);
    this.observer = new ResizeObserver(() => {
      if (parent.clientWidth > 0) this.plot.setSize({ width: parent.clientWidth, height: parent.clientHeight });
    });
    this.observer.observe(parent);
  }

  show(data: PlotData): void {
    this.data = data;
    this.plot.setData(uPlot.join([...data.lines]));
  }

  dispose(): void {
    this.observer.disconnect();
    this.plot.destroy();
  }

  private colour(name: string): string {
    return this.styles.getPropertyValue(`--${name}`).trim();
  }

  private seriesOf({ traces }: ChartSpec): uPlot.Series[] {
    const grey = this.colour('line-strong');
    // A very short run has too few points for a line.
    const points = { show: (plot: uPlot): boolean => plot.data[0].length < 4 };
    return [
      { stroke: grey, fill: `${grey}38`, width: 1, points },
      ...traces.map(({ colour, dashed }) => ({
        stroke: this.colour(colour),
        width: 1.75,
        dash: dashed && [5 * devicePixelRatio, 3 * devicePixelRatio],
        points,
      })),
    ];
  }

  private drawTicks(): void {
    const { ctx, bbox } = this.plot;
    const unit = devicePixelRatio;
    let labelledX = Number.NEGATIVE_INFINITY;
    ctx.save();
    Object.assign(ctx, { fillStyle: this.colour('gold'), textAlign: 'left', textBaseline: 'top' });
    ctx.font = `700 ${10 * unit}px ${this.colour('font-text')}`;
    for (const { seconds, label } of this.data.ticks) {
      const x = Math.round(this.plot.valToPos(seconds, 'x', true));
      ctx.fillRect(x, 0, unit, bbox.top + bbox.height);
      if (x - labelledX < 12 * unit) continue;
      ctx.fillText(label, x + 3 * unit, 0);
      labelledX = x;
    }
    ctx.restore();
  }
}
