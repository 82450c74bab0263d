import type { JSX } from 'preact';
import type { EntryRequest } from '../../protocol/workshop.ts';
import { t } from '../preferences.ts';
import type { Line } from './line.ts';

export function ConnectionState({ line }: { readonly line: Pick<Line<EntryRequest>, 'state'> }): JSX.Element {
  const state = line.state.value;
  const words: Partial<Record<typeof state, string>> = {
    connected: t('Connected', '연결됨'),
    connecting: t('Connecting…', '연결 중…'),
    away: t('Server away', '서버 연결 끊김'),
  };
  return (
    <span class="connection" data-state={state} role="status">
      <i aria-hidden="true" />
      <span>{words[state] ?? t('Not connected', '연결 안 됨')}</span>
    </span>
  );
}
