import './workbench.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CLIENTS } from '../../lab/scenario.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { Clock, ClockRest } from './clock.tsx';
import { InputButton } from './input-button.tsx';
import { Paused, Working } from './interruptions.tsx';
import type { LiveLab } from './live-lab.ts';
import { KEYS_PANEL, SLOTS_PANEL, TIMELINE_PANEL, TOPOLOGY_PANEL, TRAFFIC_PANEL } from './panels.ts';
import { ServerState } from './server-state.tsx';
import { focusTerminal } from './terminal-focus.ts';
import { Terminals } from './terminals.tsx';

interface Props {
  readonly lab: LiveLab;
  /** Whether the clock starts out following the wall clock. */
  readonly playing?: boolean;
  /** Offers traffic even though the scenario has none of its own. */
  readonly builtInTraffic?: boolean;
  /** Whether the first panel starts out open. With several nodes it always does. */
  readonly panelOpen?: boolean;
  /** Under an editor, the timeline starts closed, since it would take half of the terminal's few lines. */
  readonly underEditor?: boolean;
}

/** Terminals, panels and the clock around one lab. It fills its parent, and arranges itself by its own width. */
export function Workbench({ lab, playing = false, builtInTraffic, panelOpen = true, underEditor }: Props): JSX.Element {
  const runs = lab.trafficRuns.value;
  const several = lab.hasSeveralNodes.value;
  const panels = [
    ...(several ? [TOPOLOGY_PANEL] : []),
    ...(lab.scenario.topology === 'cluster' ? [SLOTS_PANEL] : []),
    KEYS_PANEL,
    ...(builtInTraffic || lab.scenario.workloads || runs > 0 ? [TRAFFIC_PANEL] : []),
  ];
  // With several nodes the first panel is the topology, which shows no key's value.
  const startsOpen = panelOpen || several;
  // A drill begins with its symptoms, and the learner decides where to look.
  const usual = startsOpen ? (lab.isDrill ? KEYS_PANEL : panels[0]) : undefined;
  const [open, setOpen] = useState((panels.find(({ id }) => id === lab.scenario.panel) ?? usual)?.id);
  // It goes beside any other panel, since one watches that while stepping through this.
  const [timelineWanted, setTimelineWanted] = useState(startsOpen && !lab.isDrill && !underEditor);
  // Where there is room for only one of them.
  const [front, setFront] = useState<'terminals' | 'panel' | 'timeline'>('terminals');
  const panel = panels.find(({ id }) => id === open);
  const timeline = several && timelineWanted;
  const inFront = { terminals: true, panel, timeline }[front] ? front : 'terminals';
  const pause = lab.pause.value;
  const element = useRef<HTMLElement>(null);
  const wasPaused = useRef(false);
  // The button that resumed the lab is gone, and the focus with it.
  useLayoutEffect(() => {
    if (wasPaused.current && !pause) focusTerminal(element.current);
    wasPaused.current = pause !== undefined;
  }, [pause]);
  useLayoutEffect(() => {
    // Traffic that flows through a failover must not take the picture of it away.
    if (runs > 0 && open !== TOPOLOGY_PANEL.id) setOpen(TRAFFIC_PANEL.id);
  }, [runs]);
  const showPanel = (id: string): void => {
    setOpen(id);
    setFront('panel');
  };
  const showTimeline = (): void => {
    setTimelineWanted(true);
    setFront('timeline');
  };
  return (
    <section
      ref={element}
      class="workbench"
      aria-label={t('Lab', '실습 환경')}
      data-panel={panel?.id}
      data-front={inFront}
      data-several={several}
      data-timeline={timeline}
    >
      {pause ? (
        <Paused lab={lab} pause={pause} />
      ) : (
        <>
          <div class="bench-bar">
            <Clock lab={lab} startsPlaying={playing} />
            <Tools lab={lab} />
            {panels.map(({ id, title }) => (
              <button
                key={id}
                type="button"
                class="button quiet small panel-toggle"
                aria-pressed={id === open}
                onClick={() => setOpen(id === open ? undefined : id)}
              >
                {say(title)}
              </button>
            ))}
            {several && (
              <button
                type="button"
                class="button quiet small panel-toggle"
                aria-pressed={timeline}
                onClick={() => setTimelineWanted(!timeline)}
              >
                {say(TIMELINE_PANEL.title)}
              </button>
            )}
          </div>
          <div class="bench-tabs">
            <ClientTabs lab={lab} inFront={inFront === 'terminals'} onPick={() => setFront('terminals')} />
            {panels.map(({ id, title }) => (
              <button
                key={id}
                type="button"
                aria-pressed={front === 'panel' && id === open}
                onClick={() => showPanel(id)}
              >
                {say(title)}
              </button>
            ))}
            {several && (
              <button type="button" aria-pressed={inFront === 'timeline'} onClick={showTimeline}>
                {say(TIMELINE_PANEL.title)}
              </button>
            )}
          </div>
          {several ? <ClockRest lab={lab} /> : <ServerState lab={lab} />}
          <div class="bench-body">
            <div class="bench-terminals">
              {/* Here it takes no room from the picture, whose nodes would move under the pointer. */}
              {several && <ServerState lab={lab} />}
              <Terminals lab={lab} />
            </div>
            {panel && (
              <section class="bench-panel" aria-label={say(panel.title)}>
                <panel.View lab={lab} />
              </section>
            )}
            {timeline && (
              <section class="bench-timeline" aria-label={say(TIMELINE_PANEL.title)}>
                <TIMELINE_PANEL.View lab={lab} />
              </section>
            )}
          </div>
        </>
      )}
      <Working lab={lab} onCancelled={() => focusTerminal(element.current)} />
    </section>
  );
}

function Tools({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const clientCount = lab.screens.clients.value.length;
  return (
    <div class="bench-tools">
      <InputButton lab={lab} line=":undo" label={t('Undo', '되돌리기')}>
        <Icon name="undo" />
        <span class="roomy">{t('Undo', '되돌리기')}</span>
      </InputButton>
      <InputButton lab={lab} line=":reset" label={t('Reset', '초기화')}>
        <Icon name="reset" />
        <span class="roomy">{t('Reset', '초기화')}</span>
      </InputButton>
      {clientCount < MAX_CLIENTS && (
        <InputButton lab={lab} line={`:client ${clientCount + 1}`} label={t('Add a client', '클라이언트 추가')}>
          <Icon name="plus" />
          <span class="roomy">{t('Client', '클라이언트')}</span>
        </InputButton>
      )}
    </div>
  );
}

function ClientTabs(props: { readonly lab: LiveLab; readonly inFront: boolean; onPick(): void }): JSX.Element {
  const { lab, inFront, onPick } = props;
  const current = lab.currentClient.value;
  const pick = (number: number): void => {
    if (number !== current) lab.enter(`:client ${number}`);
    onPick();
  };
  return (
    <>
      {lab.screens.clients.value.map(({ state }, at) => (
        <button key={at} type="button" aria-pressed={inFront && at + 1 === current} onClick={() => pick(at + 1)}>
          {t('Client', '클라이언트')} {at + 1}
          {state !== 'ready' && ' …'}
        </button>
      ))}
    </>
  );
}
