/** Why the learner's program cannot go on. */
export interface CodeFailure {
  readonly kind: 'syntax' | 'throw' | 'endless-loop' | 'memory' | 'stack';
  readonly text: string;
  readonly line: number | undefined;
}

export class CodeError extends Error {
  readonly failure: CodeFailure;

  constructor(failure: CodeFailure) {
    super(failure.text);
    this.failure = failure;
  }
}

export function failureFrom({ text, line }: { text: string; line: number | undefined }): CodeFailure {
  if (/^InternalError: (out of memory|string too long)/.test(text)) return { kind: 'memory', text, line };
  if (/^\w+Error: (stack overflow|Maximum call stack)/.test(text)) return { kind: 'stack', text, line };
  return { kind: 'throw', text, line: line ?? undefined };
}
