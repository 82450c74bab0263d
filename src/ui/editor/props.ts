import type { EditedFile } from './edited-file.ts';

export interface EditorProps {
  readonly file: EditedFile;
  readonly label: string;
  /** Shown beside the learner's text, and never written into it. */
  readonly solution: string | undefined;
}
