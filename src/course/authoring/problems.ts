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

/** A file's text with line ends and any byte-order mark evened out. */
export function readSource(files: CourseFiles, file: string): string | undefined {
  return files
    .get(file)
    ?.replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
}

export function formatProblem({ file, line, message }: Problem): string {
  return `${file}:${line}: ${message}`;
}
