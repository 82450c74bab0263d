import './playground.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ENGINE_VERSION, playgroundScenario } from '../../lab/scenario.ts';
import { TOPOLOGIES } from '../../lab/topology.ts';
import { harmless } from '../../repl/harmless.ts';
import { counted, formatCount } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { causeOf } from '../common/refusal.ts';
import { Title } from '../common/title.tsx';
import { useOwned } from '../common/use-owned.ts';
import { say, t } from '../preferences.ts';
import { decodeShared, MAX_SHARED_WORK, type Shared } from '../storage/share-link.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { Outdated } from '../workbench/saved-work.tsx';
import { Workbench } from '../workbench/workbench.tsx';
import { Playground } from './playground.tsx';
import { ShareButton } from './share-button.tsx';
import { TOPOLOGY_NAMES } from './starters.ts';

/** What follows `#/playground/`: the name of a topology, or else a shared lab, which starts with its version. */
export function SharedLab({ payload }: { readonly payload: string }): JSX.Element {
  const topology = TOPOLOGIES.find((name) => name === payload);
  return topology ? <Playground topology={topology} /> : <Offer payload={payload} />;
}

/** Someone else's inputs. They are shown first, run only on request, and never saved. */
function Offer({ payload }: { readonly payload: string }): JSX.Element | null {
  const { value: shared, error } = useLoaded(() => decodeShared(payload), []);
  const [running, setRunning] = useState(false);
  const ownPlayground = (
    <a class="button" href="#/playground">
      {t('Go to my playground', '내 플레이그라운드로 가기')}
    </a>
  );
  if (error) {
    return (
      <div class="page narrow">
        <Title text={t('This link cannot be opened', '링크를 열 수 없습니다')} />
        <Notice tone="problem">{say(causeOf(error))}</Notice>
        <div class="actions">{ownPlayground}</div>
      </div>
    );
  }
  if (shared === undefined) return null;
  if (running) return <Running shared={shared} />;
  const { inputs } = shared.log;
  return (
    <div class="page narrow">
      <Title text={t('A shared lab', '공유된 실습')} />
      <p class="lead">
        {t(
          `This link holds ${counted(inputs.length, 'input')}. Nothing has run yet, and your own work will not be touched.`,
          `이 링크에는 입력 ${formatCount(inputs.length)}개가 담겨 있습니다. 아직 아무것도 실행하지 않았고, 실행해도 내 작업은 바뀌지 않습니다.`,
        )}
      </p>
      {shared.topology && (
        <p>
          {t('Topology', '토폴로지')}: <b>{say(TOPOLOGY_NAMES[shared.topology])}</b>
        </p>
      )}
      <div class="actions">
        <button type="button" class="button primary" onClick={() => setRunning(true)}>
          <Icon name="play" />
          {t('Run', '실행')}
        </button>
        {ownPlayground}
      </div>
      <pre class="shared-inputs">{inputs.map(({ line }) => harmless(line)).join('\n')}</pre>
    </div>
  );
}

function Running({ shared }: { readonly shared: Shared }): JSX.Element {
  const { origin, log, engineVersion, topology } = shared;
  const scenario = playgroundScenario(origin.seed, origin.epochMs, origin.timeZone, topology);
  const lab = useOwned(() => new LiveLab({ scenario, log, maxWork: MAX_SHARED_WORK }));
  return (
    <div class="playground">
      <div class="playground-bar">
        <Title text={t('A shared lab', '공유된 실습')} />
        <p class="muted">
          {t(
            'What you type here is not saved. Share it to keep it.',
            '여기서 입력한 내용은 저장되지 않습니다. 남기려면 공유 링크를 만드세요.',
          )}
        </p>
        <ShareButton lab={lab} />
      </div>
      {engineVersion !== ENGINE_VERSION && <Outdated />}
      <Workbench lab={lab} builtInTraffic />
    </div>
  );
}
