import './traffic.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Dashboard, WorkloadEntry } from '../../lab/views/dashboard.ts';
import { harmless } from '../../repl/harmless.ts';
import { formatCount } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { InputButton } from '../workbench/input-button.tsx';
import type { LiveLab } from '../workbench/live-lab.ts';
import { NodeSelect } from '../workbench/node-select.tsx';
import type { PanelProps } from '../workbench/panels.ts';
import { useLiveView } from '../workbench/use-live-view.ts';
import { Chart } from './chart.tsx';
import { chartsFor, originMsOf } from './charts.ts';
import { Thread } from './thread.tsx';

const RECENT_MS = 3000;
const BULK_COUNTS = [
  { count: 10_000, label: { en: '+10k keys', ko: '키 +1만' } },
  { count: 1_000_000, label: { en: '+1M keys', ko: '키 +100만' } },
];

export function TrafficPanel({ lab }: PanelProps): JSX.Element | null {
  const [chosen, setChosen] = useState<string | undefined>(undefined);
  // A run that begins is the one to look at.
  useEffect(() => setChosen(undefined), [lab.trafficRuns.value]);
  const [port, setPort] = useState<number | undefined>(undefined);
  const view = useLiveView(lab, 'dashboard', { workload: chosen, port });
  if (view === undefined) return null;
  const { workloads, dashboard } = view;
  const workload = workloads.find(({ name }) => name === (chosen ?? dashboard?.workload)) ?? workloads[0];
  return (
    <div class="traffic">
      <div class="traffic-bar">
        {workloads.length > 1 ? (
          <select
            aria-label={t('Workload', '워크로드')}
            value={workload?.name}
            onChange={({ currentTarget }) => setChosen(currentTarget.value)}
          >
            {workloads.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <code>{workload?.name}</code>
        )}
        {workload && <RunButton lab={lab} workload={workload} running={dashboard?.running === true} />}
        {dashboard && <Health dashboard={dashboard} />}
        {lab.scenario.workloads === undefined && <BulkButtons lab={lab} />}
      </div>
      {dashboard?.current.points.length ? (
        <Charts
          dashboard={dashboard}
          threadOf={
            lab.hasSeveralNodes.value && (
              <NodeSelect
                lab={lab}
                label={t('Thread of', '스레드를 볼 노드')}
                none={t(`${lab.port.value} (terminal)`, `${lab.port.value}(터미널)`)}
                name={String}
                port={port}
                onPick={setPort}
              />
            )
          }
        />
      ) : (
        <p class="traffic-empty">
          {dashboard
            ? t('Traffic flows when the clock moves.', '시계가 움직이면 트래픽이 흐릅니다.')
            : t(
                'Run a workload to chart it. Run it again after a change to compare the two.',
                '워크로드를 실행하면 차트가 나타납니다. 무언가 바꾼 뒤 다시 실행하면 두 실행을 비교할 수 있습니다.',
              )}
        </p>
      )}
    </div>
  );
}

function RunButton(props: { lab: LiveLab; workload: WorkloadEntry; running: boolean }): JSX.Element | null {
  const { lab, workload, running } = props;
  if (workload.locked || (workload.typed && !running)) return null;
  const verb = running ? 'stop ' : workload.endless ? 'start ' : '';
  const label = running ? t('Stop', '중지') : workload.endless ? t('Start', '시작') : t('Run', '실행');
  return (
    <InputButton lab={lab} line={`:traffic ${verb}${workload.name}`} label={`${label} ${workload.name}`} outlined>
      <Icon name={running ? 'pause' : 'play'} />
      {label}
    </InputButton>
  );
}

function BulkButtons({ lab }: PanelProps): JSX.Element {
  return (
    <span class="traffic-bulk">
      {BULK_COUNTS.map(({ count, label }) => (
        <InputButton key={count} lab={lab} line={`:bulk ${count} SET item:{n} {bytes:20}`} label={say(label)}>
          {say(label)}
        </InputButton>
      ))}
    </span>
  );
}

/** Of running traffic, its last seconds. Of a run that is over, the writes that it lost. */
function Health({ dashboard: { running, current } }: { readonly dashboard: Dashboard }): JSX.Element | null {
  const { points, figures } = current;
  const recent = points.filter(({ startMs }) => startMs >= points.at(-1)!.endMs - RECENT_MS);
  const failed = recent.reduce((sum, { timeouts = 0, errors = 0 }) => sum + timeouts + errors, 0);
  const [count, lost] = [formatCount(failed), formatCount(figures.lostWrites ?? 0)];
  if (figures.lostWrites)
    return (
      <span class="health" data-bad="true">
        {t(`${lost} acknowledged writes lost`, `성공 응답 후 유실된 쓰기 ${lost}건`)}
      </span>
    );
  if (!running || recent.length === 0) return null;
  return (
    <span class="health" data-bad={failed > 0}>
      {failed > 0
        ? t(`${count} failed in the last 3 s`, `최근 3초간 ${count}건 실패`)
        : t('No failures in the last 3 s', '최근 3초간 실패 없음')}
    </span>
  );
}

interface ChartsProps {
  readonly dashboard: Dashboard;
  /** With several nodes, the choice of whose thread is drawn. */
  readonly threadOf: JSX.Element | false;
}

function Charts({ dashboard, threadOf }: ChartsProps): JSX.Element {
  const { current, previous, markers, thread, application } = dashboard;
  const texts = [...new Set(markers.map(({ text }) => text))];
  const ticks = markers.map(({ atMs, text }) => ({
    seconds: (atMs - originMsOf(current)) / 1000,
    label: `${texts.indexOf(text) + 1}`,
  }));
  const errors = Object.entries(current.figures.errorsByCode).map(([code, count]) => `${code} ${formatCount(count)}`);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="traffic-scroll" tabIndex={0} aria-label={t('Charts', '차트')}>
      {(previous || texts.length > 0) && (
        <ul class="traffic-key">
          {previous && (
            <li>
              <i /> {t('previous run', '이전 실행')}
            </li>
          )}
          {texts.map((text, at) => (
            <li key={text}>
              <b>{at + 1}</b> <code>{harmless(text)}</code>
            </li>
          ))}
        </ul>
      )}
      <div class="charts">
        {chartsFor(dashboard).map((chart) => (
          <Chart key={chart.id} chart={chart} dashboard={dashboard} ticks={ticks} />
        ))}
        {(!application || thread.longest || threadOf) && <Thread thread={thread}>{threadOf}</Thread>}
      </div>
      <p class="traffic-note">
        {errors.length > 0 && `${t('Errors', '오류')}: ${errors.join(', ')}. `}
        {threadOf &&
          t(
            'Memory and connections are those of the masters together. ',
            '메모리와 연결 수는 모든 마스터의 합계입니다. ',
          )}
        {t(
          'Times and memory come from a model of Redis, not from your computer.',
          '시간과 메모리는 이 컴퓨터에서 잰 값이 아니라 Redis 모델로 계산한 값입니다.',
        )}
      </p>
    </section>
  );
}
