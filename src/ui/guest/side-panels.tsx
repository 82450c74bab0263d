import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Notice } from '../common/notice.tsx';
import { say, t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { PANELS } from '../workbench/panels.ts';

interface Props {
  readonly ids: readonly string[];
  readonly lab: LiveLab | undefined;
  /** Without its worker, a panel only keeps its last picture. */
  readonly asleep: boolean;
  onWake(): void;
}

export function SidePanels({ ids, lab, asleep, onWake }: Props): JSX.Element | null {
  const [chosen, setChosen] = useState('');
  if (ids.length === 0) return null;
  const panelOf = (id: string | undefined) => PANELS.find((panel) => panel.id === id);
  const open = ids.includes(chosen) ? chosen : ids[0];
  const panel = panelOf(open);
  const choose = (id: string): void => {
    setChosen(id);
    if (asleep) onWake();
  };
  return (
    <div class="side-panels">
      {(ids.length > 1 || !lab) && (
        <div class="sandbox-bar">
          {ids.map((id) => (
            <button
              key={id}
              type="button"
              class="button quiet small"
              aria-pressed={id === open && lab !== undefined}
              onClick={() => choose(id)}
            >
              {say(panelOf(id)?.title ?? { en: id, ko: id })}
            </button>
          ))}
        </div>
      )}
      {lab && !panel && (
        <Notice tone="warning" banner>
          {t('This version of Keydojo has no such panel.', '이 버전의 Keydojo에는 없는 패널입니다.')}
        </Notice>
      )}
      {lab && panel && (
        <section class="side-panel" data-panel={panel.id} aria-label={say(panel.title)} inert={asleep}>
          {lab.started.value && <panel.View key={lab} lab={lab} />}
        </section>
      )}
      {asleep && lab && (
        <button type="button" class="button small" onClick={onWake}>
          {t('Bring up to date', '현재 상태 보기')}
        </button>
      )}
    </div>
  );
}
