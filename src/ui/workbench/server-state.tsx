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
  const several = lab.hasSeveralNodes.value;
  const port = lab.port.value;
  const who = several ? t(`Node ${port}`, `${port} 노드`) : 'Redis';
  const other = lab.nodes.value.find((node) => node.state === 'running');
  const move = t(`Connect to ${other?.port}`, `${other?.port}에 연결`);
  return (
    <Notice tone={dead ? 'problem' : 'warning'} banner>
      <p>
        {dead ? t(`${who} is down.`, `${who}가 중단되었습니다.`) : t(`${who} is frozen.`, `${who}가 멈춰 있습니다.`)}{' '}
        <span class="consequence">
          {dead ? t('Connections are refused.', '연결할 수 없습니다.') : t('Commands wait.', '명령이 대기합니다.')}
        </span>
      </p>
      <InputButton lab={lab} line={`${dead ? ':restart' : ':thaw'}${several ? ` ${port}` : ''}`} label={label} outlined>
        {label}
      </InputButton>
      {other && (
        <InputButton lab={lab} line={`:connect ${other.port}`} label={move} outlined>
          {move}
        </InputButton>
      )}
    </Notice>
  );
}
