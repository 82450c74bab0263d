import { isDeepStrictEqual } from 'node:util';
import type { Grid } from '../protocol/grid.ts';
import { distinctName, type HandIn } from '../protocol/hand-in.ts';
import type { Learner, Question, RoomState } from '../protocol/workshop.ts';
import { Dashboards } from './dashboards.ts';
import { ResultsFileError } from './database.ts';
import { type Graders, isInconclusive } from './graders.ts';
import { LIMITS, Refusal } from './limits.ts';
import type { Line } from './line.ts';
import { Member } from './member.ts';
import { newId, newJoinCode, newRejoinCode, newSecret } from './secrets.ts';
import type { LearnerRecord, Plan, RoomRecord, Store, StoredAttempt } from './store.ts';
import type { Syllabus } from './syllabus.ts';

function newRoom({ id: course, lessons }: Syllabus): RoomRecord {
  const plan = { lessons: [...lessons.keys()], agenda: null };
  const state = { id: newId(), ...plan, call: null, solutionsHidden: false, locked: false, question: null };
  return { course, code: newJoinCode(), secret: newSecret(), calls: 0, questions: [], state };
}

/** A class at work. Each change is written to the store, and told to those who may see it. */
export class Room {
  readonly store: Store;
  readonly syllabus: Syllabus;
  readonly members = new Map<string, Member>();
  readonly dashboards = new Dashboards();
  record: RoomRecord;
  private readonly graders: Graders;

  /** Resumes the room in the store, or opens one there. */
  constructor(store: Store, syllabus: Syllabus, graders: Graders) {
    this.store = store;
    this.syllabus = syllabus;
    this.graders = graders;
    this.record = store.room() ?? newRoom(syllabus);
    const { course, state } = this.record;
    if (course !== syllabus.id)
      throw new ResultsFileError(`the stored room teaches the course "${course}"; give its folder with --course`);
    this.steer({ lessons: state.lessons.filter((lesson) => syllabus.lessons.has(lesson)) });
    for (const record of store.learners()) this.members.set(record.id, new Member(store, record));
  }

  get state(): RoomState {
    return this.record.state;
  }

  get lines(): Line[] {
    return [this.dashboards, ...this.members.values()].flatMap(({ lines }) => [...lines]);
  }

  /** The agenda's exercises come first, then any others that have results. */
  get grid(): Grid & { learners: Learner[]; questions: readonly Question[] } {
    const members = [...this.members.values()];
    const cells = members.flatMap(({ cells }) => cells);
    const planned = this.syllabus.exercisesOf(this.state.lessons);
    const exercises = [...new Set([...planned, ...cells.map(({ exercise }) => exercise)])];
    return { exercises, learners: members.map(({ learner }) => learner), cells, questions: this.record.questions };
  }

  /** Takes up what an earlier run left without a verdict. Settles when that is graded. */
  async gradeLeftovers(): Promise<void> {
    for (const member of this.members.values()) {
      for (const attempt of member.attempts)
        if (attempt.outcome === undefined || isInconclusive(attempt.outcome)) this.enqueue(member, attempt);
    }
    await Promise.all([...this.members.values()].map(({ grading }) => grading));
  }

  steer(change: Partial<RoomState>, rest: Partial<RoomRecord> = {}): void {
    this.record = { ...this.record, ...rest, state: { ...this.state, ...change } };
    this.store.saveRoom(this.record);
    for (const line of this.lines) line.send({ type: 'room', room: this.state });
  }

  /** The same command again resumes the class, so it must not undo what was chosen on the dashboard since. */
  startWith(plan: Plan | undefined): void {
    if (!isDeepStrictEqual(plan, this.record.startingPlan)) this.steer(plan ?? {}, { startingPlan: plan });
  }

  enrol(name: string, tokenHash: string): Member {
    if (this.state.locked) throw new Refusal('locked');
    if (this.members.size >= LIMITS.learners) throw new Refusal('room-full');
    const keys = { id: newId(), rejoinCode: newRejoinCode(), tokenHashes: [tokenHash] };
    const member = new Member(this.store, { ...keys, name, answers: {}, stuck: null, solutionsViewed: [] });
    this.members.set(member.id, member);
    this.rename(member, name);
    return member;
  }

  rename(member: Member, name: string): void {
    const taken = [...this.members.values()].flatMap((other) => (other === member ? [] : other.record.name));
    this.update(member, { name: distinctName(name, taken) });
  }

  update(member: Member, change: Partial<LearnerRecord>): void {
    member.record = { ...member.record, ...change };
    this.store.saveLearner(member.record);
    for (const line of member.lines) line.send({ type: 'you', you: member.learner });
    this.notePresence(member);
  }

  notePresence(member: Member): void {
    if (this.members.has(member.id)) this.dashboards.noteLearner(member.learner);
  }

  handIn(member: Member, handIn: HandIn): void {
    const attempt = member.addAttempt(handIn);
    if (attempt === undefined) return;
    this.dashboards.noteCell(member.cell(attempt.exercise));
    this.enqueue(member, attempt);
  }

  remove(member: Member): void {
    this.members.delete(member.id);
    this.store.removeLearner(member.id);
    for (const line of member.lines) line.dismiss('removed');
    this.dashboards.noteRemoval(member.id);
  }

  erase(): void {
    this.graders.stop();
    this.store.erase();
    for (const line of this.lines) line.dismiss('deleted');
    this.members.clear();
  }

  close(): void {
    this.graders.stop();
    this.members.clear();
    this.store.close();
  }

  private enqueue(member: Member, attempt: StoredAttempt): void {
    member.grading = member.grading.then(() => this.grade(member, attempt));
  }

  private async grade(member: Member, attempt: StoredAttempt): Promise<void> {
    const exercise = this.syllabus.exercises.get(attempt.exercise);
    if (exercise === undefined || !this.members.has(member.id)) return;
    const outcome = await this.graders.grade(member.id, exercise, this.store.workOf(attempt));
    if (!this.members.has(member.id)) return;
    attempt.outcome = outcome;
    this.store.saveOutcome(attempt);
    const { stuck } = member.record;
    if (outcome.passed && stuck?.exercise === exercise.id && stuck.sinceMs <= attempt.receivedAtMs)
      this.update(member, { stuck: null });
    const cell = member.cell(exercise.id);
    for (const line of member.lines) line.send({ type: 'cell', cell });
    this.dashboards.noteCell(cell);
  }
}
