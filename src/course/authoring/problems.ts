export interface Place {
  /** Relative to the course's folder. */
  readonly file: string;
  readonly line: number;
}

/** Something for the author to fix. The message says how. */
export interface Problem extends Place {
  readonly message: string;
}

export type Report = (place: Place, message: string) => void;

/** A course's files as text, by their path inside its folder. */
export type CourseFiles = ReadonlyMap<string, string>;

/** A file's text with line ends, any byte-order mark and Hangul that macOS has taken apart evened out. */
export function readSource(files: CourseFiles, file: string): string | undefined {
  return files
    .get(file)
    ?.replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u1100-\u11FF]+/g, (letters) => letters.normalize());
}

/** A character that only looks like a space or a colon is a cause that the author cannot see. */
export function withHiddenCause(files: CourseFiles, problem: Problem): Problem {
  const line = readSource(files, problem.file)?.split('\n')[problem.line - 1] ?? '';
  const odd = /[\u00A0\u200B\u3000\uFF01-\uFF5E]/.exec(line);
  if (odd === null) return problem;
  const code = odd[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return {
    ...problem,
    message: `${problem.message}\n  Column ${odd.index + 1} holds the look-alike character U+${code}; type it again.`,
  };
}

export function formatProblem({ file, line, message }: Problem): string {
  return `${file}:${line}: ${message}`;
}
