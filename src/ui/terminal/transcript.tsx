import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Language } from '../../catalog/localized.ts';
import { harmless } from '../../repl/harmless.ts';
import type { ReplOutput } from '../../repl/output.ts';
import { plainText } from '../../repl/render.ts';
import type { TerminalProps } from './props.ts';
import { TEXT } from './text.ts';

const MAX_ENTRIES = 500;

type Props = Pick<TerminalProps, 'outputs' | 'generation' | 'language'> & { readonly visible: boolean };

/** The latest outputs as ordinary text: for screen readers beside xterm, and in its place on a touch screen. */
export function Transcript({ outputs, generation, language, visible }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const recent = outputs.slice(-MAX_ENTRIES);
  const shown = recent.slice(recent.findLastIndex((output) => output.kind === 'echo' && output.clears) + 1);
  const firstIndex = outputs.length - shown.length;
  const lastEcho = firstIndex + shown.findLastIndex(({ kind }) => kind === 'echo');

  const follow = (): void => {
    if (visible && following.current) element.current?.scrollTo(0, element.current.scrollHeight);
  };
  useLayoutEffect(() => {
    following.current = true;
  }, [lastEcho, generation]);
  useLayoutEffect(follow, [outputs.length, generation, language]);
  useLayoutEffect(() => {
    // The on-screen keyboard shrinks the transcript.
    const observer = new ResizeObserver(follow);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [visible]);

  return (
    <div
      ref={element}
      class={visible ? 'terminal-transcript' : 'terminal-unseen'}
      role="log"
      aria-live="off"
      aria-label={TEXT.transcript[language]}
      tabIndex={visible ? 0 : undefined}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < 20;
      }}
    >
      {shown.map((output, index) => (
        <Entry key={firstIndex + index} output={output} language={language} />
      ))}
    </div>
  );
}

/** Such as the report of `:nodes`, whose columns would be lost if its rows wrapped. */
function isTable(output: ReplOutput): boolean {
  return 'report' in output && output.kind === 'note' && output.tone === 'info' && output.text.en.includes('\n');
}

function Entry({ output, language }: { readonly output: ReplOutput; readonly language: Language }): JSX.Element {
  return useMemo(() => {
    if (output.kind === 'echo') {
      return (
        <div data-kind="echo">
          <span class="terminal-prompt">{harmless(output.prompt)}</span>
          {harmless(output.line)}
        </div>
      );
    }
    const tone = output.kind === 'note' ? output.tone : output.error ? 'problem' : undefined;
    return (
      <div data-kind={output.kind} data-tone={tone} data-table={isTable(output)}>
        {plainText(output, language)}
      </div>
    );
  }, [output, language]);
}
