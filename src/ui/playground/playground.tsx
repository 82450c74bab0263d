import './playground.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { playgroundScenario } from '../../lab/scenario.ts';
import { TOPOLOGIES, type Topology } from '../../lab/topology.ts';
import { Title } from '../common/title.tsx';
import { useOwned } from '../common/use-owned.ts';
import { say, t } from '../preferences.ts';
import type { Origin } from '../storage/records.ts';
import { playgroundPlace, type Work } from '../storage/work.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { SavedWork } from '../workbench/saved-work.tsx';
import { focusTerminal, keepFocus } from '../workbench/terminal-focus.ts';
import { Workbench } from '../workbench/workbench.tsx';
import { EmbedButton } from './embed-button.tsx';
import { ShareButton } from './share-button.tsx';
import { STARTERS, TOPOLOGY_NAMES } from './starters.ts';

function newOrigin(): Origin {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return { seed: Math.floor(Math.random() * 2 ** 31), epochMs: Date.now(), timeZone };
}

export function Playground({ topology = 'standalone' }: { readonly topology?: Topology }): JSX.Element {
  const origin = useMemo(newOrigin, []);
  return (
    <SavedWork key={topology} place={playgroundPlace(topology)} lessonVersion="" origin={origin}>
      {(work, notices) => <OpenPlayground topology={topology} work={work} notices={notices} />}
    </SavedWork>
  );
}

interface Props {
  readonly topology: Topology;
  readonly work: Work;
  readonly notices: JSX.Element;
}

function OpenPlayground({ topology, work, notices }: Props): JSX.Element {
  const { seed, epochMs, timeZone } = work.draft.origin!;
  const lab = useOwned(() => new LiveLab({ scenario: playgroundScenario(seed, epochMs, timeZone, topology), work }));
  const page = useRef<HTMLDivElement>(null);
  // There is nothing else to read here first. On a touch screen it would only raise the keyboard.
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) focusTerminal(page.current);
  }, []);
  return (
    <div ref={page} class="playground">
      <div class="playground-bar">
        <Title text={t('Playground', '플레이그라운드')} />
        <nav class="topologies" aria-label={t('Topologies', '토폴로지 선택')}>
          {TOPOLOGIES.map((each) => (
            <a
              key={each}
              href={each === 'standalone' ? '#/playground' : `#/playground/${each}`}
              aria-current={each === topology ? 'page' : undefined}
            >
              {say(TOPOLOGY_NAMES[each])}
            </a>
          ))}
        </nav>
        <ul class="starters" aria-label={t('Examples to run', '실행해 볼 예제')}>
          {STARTERS[topology].map(({ title, lines }) => (
            <li key={title.en}>
              <button
                type="button"
                class="button small"
                onMouseDown={keepFocus}
                title={lines.join('\n')}
                onClick={() => {
                  for (const line of lines) lab.enter(line);
                }}
              >
                {say(title)}
              </button>
            </li>
          ))}
        </ul>
        <EmbedButton lab={lab} />
        <ShareButton lab={lab} />
      </div>
      {notices}
      <Workbench lab={lab} playing builtInTraffic />
    </div>
  );
}
