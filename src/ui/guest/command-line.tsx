import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { History } from '../../repl/editor/history.ts';
import { harmless } from '../../repl/harmless.ts';
import type { SessionState } from '../../repl/output.ts';
import { useLoaded } from '../common/loading.tsx';
import { t } from '../preferences.ts';

interface LineProps {
  readonly prompt: string;
  readonly text: string;
  /** Shown faintly after the text. */
  readonly aside: string;
  readonly label: string;
  readonly tabStop?: boolean;
  onText(text: string): void;
  onEnter(): void;
  onArrow(direction: -1 | 1, field: HTMLTextAreaElement): void;
  onInterrupt?(): void;
}

/** A native field, which gets along with every input method and lets Tab through. It lies over a copy that sizes it. */
export function CommandLine(props: LineProps): JSX.Element {
  const { prompt, text, aside } = props;
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void => {
    const { key, currentTarget: field } = event;
    if (key === 'Enter') event.preventDefault();
    if (event.isComposing || event.keyCode === 229) return;
    if (key === 'Enter') props.onEnter();
    if (key === 'c' && event.ctrlKey && field.selectionStart === field.selectionEnd) props.onInterrupt?.();
    if (key !== 'ArrowUp' && key !== 'ArrowDown') return;
    event.preventDefault();
    props.onArrow(key === 'ArrowUp' ? -1 : 1, field);
  };
  return (
    <div class="command">
      <span class="command-prompt">{harmless(prompt)}</span>
      <span class="command-copy">{text}</span>
      <span class="command-aside">{aside}</span>
      <textarea
        value={text}
        style={{ textIndent: `${prompt.length}ch` }}
        aria-label={props.label}
        tabIndex={props.tabStop === false ? -1 : 0}
        autocapitalize="off"
        autocomplete="off"
        autoCorrect="off"
        spellcheck={false}
        enterkeyhint="go"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => props.onText(currentTarget.value)}
      />
    </div>
  );
}

interface InputProps {
  readonly prompt: string;
  readonly state: SessionState;
  readonly history: readonly string[];
  /** A paste of several lines comes as one text. */
  onLine(text: string): void;
}

/** Where the reader goes on typing. */
export function NextCommand({ prompt, state, history: earlier, onLine }: InputProps): JSX.Element {
  const [text, setText] = useState('');
  const history = useMemo(() => new History(), []);
  history.follow(earlier);
  const { value: hint } = useLoaded(
    async () => ({ text, rest: text && (await import('../../repl/complete.ts')).argumentHint(text) }),
    [text],
  );
  const send = (line: string): void => {
    setText('');
    history.rewind();
    if (line.trim() !== '') onLine(line);
  };
  const waiting = state !== 'ready';
  const invitation = waiting ? t('Waiting…', '기다리는 중…') : t('Type a command', '명령을 입력하세요');
  const empty = state === 'asking' ? '' : invitation;
  const cancel = (): void => send(waiting ? ':cancel' : '');
  return (
    <div class="next-command">
      <CommandLine
        prompt={prompt}
        text={text}
        aside={text === '' ? empty : hint?.text === text ? hint.rest : ''}
        label={t('Redis command', 'Redis 명령')}
        onText={(next) => (/[\r\n]/.test(next) ? send(next) : setText(next))}
        onEnter={() => send(text)}
        onArrow={(direction) => setText(history.step(direction < 0 ? 'older' : 'newer', text))}
        onInterrupt={cancel}
      />
      {waiting && (
        <button type="button" class="button small" title="Ctrl+C" onClick={cancel}>
          {t('Cancel', '취소')}
        </button>
      )}
    </div>
  );
}
