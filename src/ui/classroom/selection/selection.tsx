import { type ReadonlySignal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Work } from '../../../protocol/hand-in.ts';
import { download } from '../../common/download.ts';
import type { Site } from '../../site.ts';
import type { Classroom } from '../current.ts';
import { HandIns } from '../hand-ins.ts';
import { randomId } from '../ids.ts';
import type { Journal } from '../journal.ts';
import { readRecord, writeRecord } from '../records.ts';
import { exercisesIn } from '../syllabus.ts';
import { SelectionBar, SelectionPage } from './selection-page.tsx';

/** A class with no server: attempts are kept until the learner downloads them as a file. */
export class Selection implements Classroom {
  readonly id: string;
  readonly hasServer = false;
  readonly lessons: ReadonlySignal<readonly string[]>;
  readonly solutionsHidden = signal(false);
  readonly exercises: readonly string[];
  readonly leave: () => Promise<void>;
  private readonly site: Site;
  private readonly journal: Journal;
  private readonly handIns: HandIns;

  constructor(site: Site, id: string, lessons: readonly string[], journal: Journal, unenrol: () => Promise<void>) {
    this.id = id;
    this.site = site;
    this.lessons = signal(lessons);
    this.exercises = exercisesIn(site, lessons);
    this.journal = journal;
    this.handIns = new HandIns(journal, site.progress);
    this.leave = unenrol;
  }

  get lastName(): string {
    return readRecord(this.site.course.id, 'sender')?.name ?? '';
  }

  bar(): JSX.Element {
    return <SelectionBar selection={this} />;
  }

  page(): JSX.Element {
    return <SelectionPage selection={this} />;
  }

  noteAttempt(exercise: string, work: Work, passed: boolean): void {
    if (this.exercises.includes(exercise) && !this.handIns.claimsPass(exercise))
      void this.handIns.add(exercise, work, passed);
  }

  async downloadHandIn(name: string): Promise<void> {
    const course = this.site.course.id;
    const id = readRecord(course, 'sender')?.id ?? randomId();
    writeRecord(course, 'sender', { version: 1, id, name });
    await this.handIns.addPasses(this.exercises);
    download(`${name}-hand-in.json`, 'application/json', this.handIns.fileFor(course, { id, name }, this.exercises));
  }

  dispose(): void {
    this.journal.close();
  }
}
