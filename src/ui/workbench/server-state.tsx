import type { JSX } from 'preact';
import { Notice } from '../common/notice.tsx';
import { t } from '../preferences.ts';
import { InputButton } from './input-button.tsx';
import type { LiveLab } from './live-lab.ts';

export function ServerState({ lab }: { readonly lab: LiveLab }): JSX.Element | null {
  const state = lab.server.value;
  if (state === undefined || state === 'running') return null;
  const dead = state === 'dead';
  const label = dead ? t('Restart', '재시작') : t('Thaw', '재개');
  return (
    <Notice tone={dead ? 'problem' : 'warning'} banner>
      <p>
        {dead
          ? t('Redis is down. Connections are refused.', 'Redis가 중단되어 연결할 수 없습니다.')
          : t('Redis is frozen. Commands wait.', 'Redis가 멈춰 있어 명령이 대기합니다.')}
      </p>
      <InputButton lab={lab} line={dead ? ':restart' : ':thaw'} label={label} outlined>
        {label}
      </InputButton>
    </Notice>
  );
}
