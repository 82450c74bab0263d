/** The app and the course list their files apart, so that any course can be laid over the built app. */
export const FILE_LISTS = { app: 'app-files.json', course: 'course/files.json' };

export interface ListedFile {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface FileList {
  readonly version: 1;
  /** Which files these are: the path of the app's entry script, or the course's version. */
  readonly of: string;
  readonly files: readonly ListedFile[];
}
