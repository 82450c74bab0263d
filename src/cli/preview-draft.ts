import { type ChildProcess, execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { AuthoredLesson, Course } from '../course/authoring/compile.ts';
import { describeProblems, readCourse, stampOf } from './course-folder.ts';
import { courseFiles } from './course-site.ts';
import { readAgendas } from './workshop-course.ts';

/** Polling sees a folder that was replaced, and works on every system and shared disk. A course has few files. */
const POLL_MS = 250;
const PROOF_LIMIT_MINUTES = 10;

const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

const contentOf = ({ editions, steps }: AuthoredLesson): string =>
  digestOf([editions, steps.map(({ source, folder }) => [source, [...folder.files]])]);

/** A course that is being written: the last version of it that could be read, and what is wrong with it now. */
export class Draft {
  files: ReadonlyMap<string, string> = new Map();
  version = '';
  problems = '';
  private readonly folder: string;
  private readonly onChange: () => void;
  private readonly proven = new Set<string>();
  private proof: ChildProcess | undefined;
  private stamp: string | undefined;

  constructor(folder: string, onChange: () => void) {
    this.folder = folder;
    this.onChange = onChange;
  }

  get checking(): boolean {
    return this.proof !== undefined;
  }

  watch(): void {
    this.poll();
    setInterval(() => this.poll(), POLL_MS);
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.once(signal, () => {
        this.stopProof();
        process.exit(0);
      });
  }

  private poll(): void {
    try {
      const stamp = stampOf(this.folder);
      if (stamp === this.stamp) return;
      this.stamp = stamp;
      this.read();
    } catch (error) {
      // An editor may remove a file for a moment while it saves.
      const { message } = error as Error;
      this.stamp = undefined;
      this.stopProof();
      if (message === this.problems) return;
      this.problems = message;
    }
    this.onChange();
  }

  private read(): void {
    this.stopProof();
    const { course, problems } = readCourse(this.folder);
    const sound = course !== undefined && problems.length === 0;
    // With no good version yet, the lessons that can be read are better than an empty page.
    if (course !== undefined && (sound || this.version === '')) {
      this.files = courseFiles(course);
      this.version = course.index.version;
    }
    this.problems = describeProblems(this.folder, sound ? readAgendas(this.folder, course).problems : problems);
    if (sound && this.problems === '') this.prove(course);
  }

  /** In a process of its own, since a spec may never end, and the next save makes the proof pointless. */
  private prove({ lessons }: Course): void {
    const due = lessons.filter((lesson) => !this.proven.has(contentOf(lesson)));
    if (due.length === 0) return;
    const targets = due.map(({ entry }) => path.resolve(this.folder, entry.id));
    const args = [...process.execArgv, process.argv[1]!, 'check', ...targets];
    const proof = execFile(process.execPath, args, { timeout: PROOF_LIMIT_MINUTES * 60_000 }, (error, out, stderr) => {
      if (this.proof !== proof) return;
      this.proof = undefined;
      if (error === null) for (const lesson of due) this.proven.add(contentOf(lesson));
      else this.problems = `${out}${stderr}`.trim() || `The check did not end in ${PROOF_LIMIT_MINUTES} minutes.`;
      this.onChange();
    });
    this.proof = proof;
  }

  private stopProof(): void {
    this.proof?.kill();
    this.proof = undefined;
  }
}
