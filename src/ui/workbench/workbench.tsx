import './workbench.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CLIENTS } from '../../lab/scenario.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { Clock } from './clock.tsx';
import { InputButton } from './input-button.tsx';
import { Paused, Working } from './interruptions.tsx';
import type { LiveLab } from './live-lab.ts';
import { KEYS_PANEL, TRAFFIC_PANEL } from './panels.ts';
import { ServerState } from './server-state.tsx';
import { focusTerminal } from './terminal-focus.ts';
import { Terminals } from './terminals.tsx';

interface Props {
  readonly lab: LiveLab;
  /** Whether the clock starts out following the wall clock. */
  readonly playing?: boolean;
  /** Offers traffic even though the scenario has none of its own. */
  readonly builtInTraffic?: boolean;
  /** Whether the first panel starts out open. */
  readonly panelOpen?: boolean;
}

/** Terminals, panels and the clock around one lab. It fills its parent, and arranges itself by its own width. */
export function Workbench({ lab, playing = false, builtInTraffic, panelOpen = true }: Props): JSX.Element {
  const runs = lab.trafficRuns.value;
  const panels = [KEYS_PANEL, ...(builtInTraffic || lab.scenario.workloads || runs > 0 ? [TRAFFIC_PANEL] : [])];
  const [open, setOpen] = useState(panelOpen ? panels[0]?.id : undefined);
  // Where there is room for only one of the two.
  const [front, setFront] = useState<'terminals' | 'panel'>('terminals');
  const panel = panels.find(({ id }) => id === open);
  const pause = lab.pause.value;
  const element = useRef<HTMLElement>(null);
  const wasPaused = useRef(false);
  // The button that resumed the lab is gone, and the focus with it.
  useLayoutEffect(() => {
    if (wasPaused.current && !pause) focusTerminal(element.current);
    wasPaused.current = pause !== undefined;
  }, [pause]);
  useLayoutEffect(() => {
    if (runs > 0) setOpen(TRAFFIC_PANEL.id);
  }, [runs]);
  const showPanel = (id: string): void => {
    setOpen(id);
    setFront('panel');
  };
  return (
    <section
      ref={element}
      class="workbench"
      aria-label={t('Lab', '실습 환경')}
      data-panel={panel?.id}
      data-front={panel ? front : 'terminals'}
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
          </div>
          <div class="bench-tabs">
            <ClientTabs lab={lab} inFront={front === 'terminals' || !panel} onPick={() => setFront('terminals')} />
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
          </div>
          <ServerState lab={lab} />
          <div class="bench-body">
            <Terminals lab={lab} />
            {panel && (
              <section class="bench-panel" aria-label={say(panel.title)}>
                <panel.View lab={lab} />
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
