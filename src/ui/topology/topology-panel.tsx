import './picture.css';
import './topology.css';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TopologyView } from '../../lab/views/topology.ts';
import { formatMs } from '../common/format.ts';
import { t } from '../preferences.ts';
import { InputButton } from '../workbench/input-button.tsx';
import { NodeSelect } from '../workbench/node-select.tsx';
import type { PanelProps } from '../workbench/panels.ts';
import { useLiveView } from '../workbench/use-live-view.ts';
import { actionsOn } from './actions.ts';
import { Card } from './card.tsx';
import { fittedPlanOf, placed, type Size } from './layout.ts';
import { Narration } from './narration.tsx';
import { describeFigure } from './node-words.ts';
import { type Figure, type Scene, sceneOf } from './scene.ts';
import { Wiring } from './wiring.tsx';

export function TopologyPanel({ lab }: PanelProps): JSX.Element | null {
  const view = useLiveView(lab, 'topology', undefined);
  return view ? <Topology lab={lab} view={view} /> : null;
}

function Topology({ lab, view }: PanelProps & { readonly view: TopologyView }): JSX.Element {
  const [picked, setPicked] = useState<number | undefined>(undefined);
  const [eyes, setEyes] = useState<number | undefined>(undefined);
  const stage = useRef<HTMLDivElement>(null);
  const room = useSize(stage);
  // An undo can take a node away.
  const observer = view.nodes.find(({ port }) => port === eyes)?.port;
  const scene = sceneOf(view, lab.scenario, { observer, selected: picked });
  const selected = scene.figures.find(({ port }) => port === picked);
  const plan = room && fittedPlanOf(scene.figures, room, Object.keys(lab.scenario.layout?.zones ?? {}));
  const toggleEyes = (port: number): void => setEyes(port === observer ? undefined : port);
  const press = ({ node }: Figure, event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // By the key's place where the layout has no Latin letters, as with Korean.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace('Key', '');
    const action = actionsOn(node, view).find(({ key }) => key === letter);
    if (action) lab.enter(action.line);
    else if (letter === 'V') toggleEyes(node.port);
    else if (event.key === 'Escape') setPicked(undefined);
  };
  return (
    <div class="picture topology">
      <div class="picture-bar">
        <NodeSelect
          lab={lab}
          label={t('Point of view', '관점')}
          none={t('As it really is', '실제 상태')}
          name={(port) => t(`As ${port} sees it`, `${port}의 관점`)}
          port={observer}
          onPick={setEyes}
        />
        <Headline lab={lab} scene={scene} observer={observer} />
        {view.links.length > 0 && (
          <InputButton lab={lab} line=":heal" label={t('Heal all', '모두 복구')} outlined>
            {t('Heal all', '모두 복구')}
          </InputButton>
        )}
      </div>
      <div ref={stage} class="stage" data-hearsay={observer !== undefined}>
        {plan && (
          <div style={{ height: `${Math.floor(plan.height)}px`, zoom: plan.zoom }}>
            {plan.zones.map(({ name, ...box }) => (
              <div key={name} class="zone" style={placed(box)} data-upright={plan.upright}>
                {name}
              </div>
            ))}
            {scene.figures.map((figure) => (
              <Card
                key={figure.port}
                figure={figure}
                plan={plan}
                selected={figure === selected}
                observer={figure.port === observer}
                onPick={() => setPicked(figure === selected ? undefined : figure.port)}
                onKey={(event) => press(figure, event)}
              />
            ))}
            <Wiring
              scene={scene}
              plan={plan}
              nowMs={view.nowMs}
              enter={observer ? undefined : (line) => lab.enter(line)}
            />
          </div>
        )}
      </div>
      {observer === undefined && <OutsideFaults lab={lab} view={view} />}
      <div class="inspector">
        {selected ? (
          <>
            <p title={describeFigure(selected)}>{describeFigure(selected)}</p>
            <div class="node-actions">
              {actionsOn(selected.node, view).map(({ key, label, line }, at) => (
                <button
                  key={at}
                  type="button"
                  class="button small"
                  aria-label={`${label} ${selected.port}`}
                  title={`${line} (${key})`}
                  onClick={() => lab.enter(line)}
                >
                  {label}
                </button>
              ))}
              <button
                type="button"
                class="button small quiet"
                aria-pressed={observer === selected.port}
                title="V"
                onClick={() => toggleEyes(selected.port)}
              >
                {t('Its view', '관점')}
              </button>
            </div>
          </>
        ) : (
          <Legend />
        )}
      </div>
      <Narration lab={lab} />
    </div>
  );
}

function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size | undefined>(undefined);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      if (width > 0) setSize({ width: Math.floor(width), height: Math.floor(height) });
    });
    watcher.observe(element.current!);
    return () => watcher.disconnect();
  }, []);
  return size;
}

/** A drill's picture shows facts, as `:nodes` does, and leaves the conclusions to the learner. */
function Headline({ lab, scene, observer }: PanelProps & { scene: Scene; observer: number | undefined }): JSX.Element {
  const { rivals, figures } = scene;
  const split = rivals.length > 0 && !lab.isDrill;
  const blind = figures.some(({ port, node }) => port === observer && node.state === 'dead');
  return (
    <p class="headline" role="status" data-split={split}>
      {split && t(`${rivals.length} masters at once: `, `동시에 마스터 ${rivals.length}개: `)}
      {split && <span>{rivals.join(', ')}</span>}
      {blind && t('A dead node sees nothing.', '중단된 노드는 아무것도 보지 못합니다.')}
    </p>
  );
}

/** Terminals, instances and workloads have no card, so their faulty links are listed. */
function OutsideFaults({ lab, view }: PanelProps & { readonly view: TopologyView }): JSX.Element | null {
  const isNode = (name: string): boolean => view.nodes.some(({ port }) => String(port) === name);
  const farEnds = new Map<string, Set<string>>();
  for (const { between, cut, delayMs } of view.links.filter(({ between }) => !between.every(isNode))) {
    const [near, far] = isNode(between[0]) ? [between[1], between[0]] : between;
    // A partition of `traffic` names every workload, running or not.
    const who = lab.status.peek()?.traffic.includes(near.slice('traffic:'.length)) ? near : near.split(':')[0];
    const fault = `${who} ${cut ? '✕' : `+${formatMs(delayMs)}`}`;
    farEnds.set(fault, (farEnds.get(fault) ?? new Set<string>()).add(far.split(':')[0]!));
  }
  if (farEnds.size === 0) return null;
  return (
    <ul class="outside-faults" aria-label={t('Other links that are cut or slow', '끊기거나 느린 그 밖의 링크')}>
      {[...farEnds].map(([fault, ends]) => (
        <li key={fault}>
          {fault} {[...ends].join(' ')}
        </li>
      ))}
    </ul>
  );
}

function Legend(): JSX.Element {
  const lines = [
    ['replicates', undefined, t('replication', '복제')],
    ['stalled', undefined, t('not in step', '복제 중단')],
    ['watches', undefined, t('watching', '감시')],
    ['other', 'cut', t('cut', '끊김')],
  ];
  return (
    <>
      <p class="muted">
        {t(
          'Pick a node to break it, or the dot on a link to cut it.',
          '노드를 골라 장애를 내거나, 링크의 점을 눌러 끊어 보세요.',
        )}
      </p>
      <ul class="wire-legend" aria-hidden="true">
        {lines.map(([use, fault, name]) => (
          <li key={use}>
            <svg width="22" height="10" aria-hidden="true">
              <path class="wire" d="M0 5H22" data-use={use} data-fault={fault} />
            </svg>
            {name}
          </li>
        ))}
        <li>
          <code>›_</code> {t('terminal', '터미널')}
        </li>
      </ul>
    </>
  );
}
