import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CONTROLS } from '../../lab/controls/control.ts';
import type { SessionState } from '../../repl/output.ts';
import { language, t, theme } from '../preferences.ts';
import { Terminal } from '../terminal/terminal.tsx';
import type { LiveLab } from './live-lab.ts';
import { focusTerminal, useTerminalShortcut } from './terminal-focus.ts';

const CONTROL_NAMES = CONTROLS.map(({ name }) => name);

function stateName(state: Exclude<SessionState, 'ready'>): string {
  if (state === 'waiting') return t('waiting', '대기 중');
  if (state === 'asking') return t('asking', '입력 대기');
  return state === 'subscribed' ? t('subscribed', '구독 중') : t('monitoring', '모니터링 중');
}

export function Terminals({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const { screens } = lab;
  const clients = screens.clients.value;
  const current = lab.currentClient.value;
  const element = useRef<HTMLDivElement>(null);
  const typing = element.current?.contains(document.activeElement);
  // After a typed `:client 2`, the typing goes on in that terminal.
  useLayoutEffect(() => {
    if (typing) focusTerminal(element.current);
  }, [current]);
  useTerminalShortcut(element);
  return (
    <div ref={element} class="terminals" data-count={clients.length}>
      {clients.map(({ prompt, state, db }, at) => (
        <div key={at} class="client" data-client={at + 1} data-current={at + 1 === current}>
          {clients.length > 1 && (
            <div class="client-name">
              {t('Client', '클라이언트')} {at + 1}
              {state !== 'ready' && <span class="client-state">{stateName(state)}</span>}
            </div>
          )}
          <div class="client-screen">
            <Terminal
              outputs={screens.outputsOf(at + 1)}
              generation={screens.generation}
              prompt={prompt}
              state={state}
              language={language.value}
              theme={theme.value}
              label={t(`Terminal, client ${at + 1}`, `터미널, 클라이언트 ${at + 1}`)}
              history={screens.history}
              controls={CONTROL_NAMES}
              onLine={(line) => lab.enter(line, at + 1)}
              onCancel={() => lab.enter(':cancel', at + 1)}
              completeKeys={(prefix) => lab.view('completions', { db, prefix })}
              completeNodes={() => lab.view('nodeIds', null)}
            />
          </div>
          {at === 0 && lab.inputs.value.length === 0 && (
            <p class="terminal-tip">
              {t(
                'Type a command. Tab completes it, HELP explains it, and :help lists the lab’s controls.',
                '명령을 입력하세요. Tab은 자동 완성, HELP는 명령 설명, :help는 실습 환경 제어 명령 목록입니다.',
              )}
            </p>
          )}
        </div>
      ))}
    </div>
  );
}
