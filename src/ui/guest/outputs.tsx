import type { JSX } from 'preact';
import { harmless } from '../../repl/harmless.ts';
import type { ReplOutput } from '../../repl/output.ts';
import { plainText } from '../../repl/render.ts';
import { language } from '../preferences.ts';

interface Props {
  readonly outputs: readonly ReplOutput[];
  /** How to show an echo's prompt, if not as it was. */
  promptFor?(real: string): string;
}

export function Outputs({ outputs, promptFor = (real) => real }: Props): JSX.Element {
  return (
    <>
      {outputs.map((output, at) =>
        output.kind === 'echo' ? (
          <div key={at} class="output" data-kind="echo">
            <span class="command-prompt">{harmless(promptFor(output.prompt))}</span>
            {harmless(output.line)}
          </div>
        ) : (
          <Output key={at} kind={output.kind} tone={toneOf(output)} text={plainText(output, language.value)} />
        ),
      )}
    </>
  );
}

function toneOf(output: ReplOutput): string | undefined {
  if (output.kind === 'note') return output.tone;
  return output.kind === 'reply' && output.error ? 'problem' : undefined;
}

const MAX_ROWS = 24;

/** A long one scrolls by itself, so that the page does not grow by a thousand lines. */
export function Output(props: { readonly kind: string; readonly tone?: string; readonly text: string }): JSX.Element {
  const { kind, tone, text } = props;
  const long = text.split('\n').length > MAX_ROWS || text.length > MAX_ROWS * 80;
  return (
    <div class="output" data-kind={kind} data-tone={tone} data-long={long} tabIndex={long ? 0 : undefined}>
      {text}
    </div>
  );
}
