import './classroom.css';
import type { Site } from '../site.ts';
import { classroom } from './current.ts';
import { Journal } from './journal.ts';
import { Room } from './learner/room.tsx';
import { readRecord, type Stored, writeRecord } from './records.ts';
import { Selection } from './selection/selection.tsx';

/** Whatever the selection, so that opening a second link loses no attempt. */
const SELECTION_OWNER = 'selection';

function idOf(record: Stored<'enrolment'> | undefined): string | undefined {
  return record && (record.kind === 'room' ? record.learner : `lessons ${record.lessons}`);
}

/** Makes the page's class the one that is stored. */
export async function matchEnrolment(site: Site): Promise<void> {
  const record = readRecord(site.course.id, 'enrolment');
  const id = idOf(record);
  if (id === classroom.peek()?.id) return;
  const owner = record?.kind === 'room' ? record.learner : SELECTION_OWNER;
  const journal = record && (await Journal.open(site.course.id, owner));
  classroom.peek()?.dispose();
  if (!record || !journal || !id) classroom.value = undefined;
  else if (record.kind === 'room') classroom.value = new Room(site, record, journal, () => enrol(site, undefined));
  else classroom.value = new Selection(site, id, record.lessons, journal, () => enrol(site, undefined));
}

/** Enters a class in every tab, or with nothing, leaves it. */
export function enrol(site: Site, record: Stored<'enrolment'> | undefined): Promise<void> {
  writeRecord(site.course.id, 'enrolment', record);
  return matchEnrolment(site);
}
