import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { argumentHint, type Completions } from '../../repl/complete.ts';
import { History } from '../../repl/editor/history.ts';
import { pastedLines } from '../../repl/editor/line-editor.ts';
import { completionsFor } from './completions.ts';
import type { TerminalProps } from './props.ts';
import { TEXT } from './text.ts';

const MAX_CHIPS = 12;
const NO_COMPLETIONS: Completions = { start: 0, candidates: [] };

// A button that took the focus would close the on-screen keyboard.
const keepFocus = (event: Event): void => event.preventDefault();

/** Typing on a touch screen, where only a native field gets along with on-screen keyboards. */
export function TouchInput(props: TerminalProps): JSX.Element {
  const { language, state } = props;
  // Not an `input`, which would drop the line breaks of a paste.
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const history = useMemo(() => new History(), []);
  const { start, candidates } = useCompletions(text, props);
  history.follow(props.history);

  const replaceText = (next: string): void => {
    field.current!.value = next;
    field.current!.scrollLeft = field.current!.scrollWidth;
    setText(next);
  };
  const run = (lines: readonly string[]): void => {
    replaceText('');
    for (const line of lines) {
      history.add(line);
      props.onLine(line);
    }
  };
  const send = (): void => run(pastedLines(field.current!.value) ?? [field.current!.value]);
  const recall = (direction: 'older' | 'newer'): void => replaceText(history.step(direction, text));

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') event.preventDefault();
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === 'Enter') send();
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    recall(event.key === 'ArrowUp' ? 'older' : 'newer');
  };
  const onInput = ({ isComposing }: InputEvent): void => {
    const lines = isComposing ? undefined : pastedLines(field.current!.value);
    if (lines === undefined) setText(field.current!.value);
    else run(lines);
  };

  return (
    <div class="terminal-touch">
      <div class="terminal-assist">
        {state !== 'ready' && <Key text={TEXT.cancel[language]} press={props.onCancel} />}
        {candidates.slice(0, MAX_CHIPS).map((candidate) => (
          <Key key={candidate} text={candidate} press={() => replaceText(`${text.slice(0, start)}${candidate} `)} />
        ))}
        {text !== '' && <span>{argumentHint(text).trim()}</span>}
        {text === '' && <span>{state === 'waiting' ? TEXT.waiting[language] : props.prompt}</span>}
      </div>
      <div class="terminal-entry">
        <textarea
          ref={field}
          rows={1}
          wrap="off"
          aria-label={props.label}
          placeholder={TEXT.placeholder[language]}
          autocapitalize="off"
          autocomplete="off"
          autoCorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          onKeyDown={onKeyDown}
          onInput={onInput}
        />
        <Key text="↑" label={TEXT.older[language]} press={() => recall('older')} />
        <Key text="↓" label={TEXT.newer[language]} press={() => recall('newer')} />
        <Key text={TEXT.send[language]} press={send} />
      </div>
    </div>
  );
}

function Key({ text, label, press }: { readonly text: string; readonly label?: string; press(): void }): JSX.Element {
  return (
    <button type="button" aria-label={label} onMouseDown={keepFocus} onClick={() => press()}>
      {text}
    </button>
  );
}

/** The completions of `text`, once they are known. Those of an earlier text are never offered. */
function useCompletions(text: string, props: TerminalProps): Completions {
  const [known, setKnown] = useState({ text: '', completions: NO_COMPLETIONS });
  useEffect(() => {
    let wanted = text.trim() !== '';
    if (wanted) void completionsFor(text, props).then((completions) => wanted && setKnown({ text, completions }));
    return () => {
      wanted = false;
    };
  }, [text, props.outputs.length]);
  return known.text === text ? known.completions : NO_COMPLETIONS;
}
