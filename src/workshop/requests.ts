import type { InstructorRequest, LearnerRequest, Result } from '../protocol/workshop.ts';
import { csvOf } from './csv.ts';
import { LIMITS, Refusal } from './limits.ts';
import type { Member } from './member.ts';
import type { Room } from './room.ts';
import { newId } from './secrets.ts';
import type { Site } from './site.ts';

function requireFound(found: boolean): asserts found {
  if (!found) throw new Refusal('not-found');
}

/** No request names a learner: it is about whoever the connection belongs to. */
export function serveLearner(
  room: Room,
  site: Site,
  member: Member,
  request: LearnerRequest,
): Result<LearnerRequest['type']> {
  const { syllabus, state } = room;
  const { stuck, solutionsViewed, answers } = member.record;
  switch (request.type) {
    case 'ping':
      break;
    case 'files':
      return site.filesFor(state.lessons, request.language);
    case 'presence':
      requireFound(request.place === null || syllabus.has(request.place));
      member.presence = { place: request.place, readyPercent: request.readyPercent };
      room.notePresence(member);
      break;
    case 'flag': {
      requireFound(request.stuck === null || syllabus.exercises.has(request.stuck.exercise));
      const sinceMs = stuck !== null && stuck.exercise === request.stuck?.exercise ? stuck.sinceMs : Date.now();
      room.update(member, { stuck: request.stuck && { ...request.stuck, sinceMs } });
      break;
    }
    case 'handIn':
      requireFound(syllabus.exercises.has(request.handIn.exercise));
      room.handIn(member, request.handIn);
      break;
    case 'viewSolution':
      requireFound(syllabus.exercises.has(request.exercise));
      room.update(member, { solutionsViewed: [...new Set([...solutionsViewed, request.exercise])] });
      break;
    case 'answer':
      if (state.question?.id !== request.question) throw new Refusal('question-closed');
      requireFound(state.question.options.length === 0 || state.question.options.includes(request.answer));
      room.update(member, { answers: { ...answers, [request.question]: request.answer } });
      break;
    case 'backUp':
      member.backUp(request.records);
      break;
    case 'restore':
      return room.store.backupPage(member.id, request.after);
  }
  return null;
}

export function serveInstructor(
  room: Room,
  request: Exclude<InstructorRequest, { type: 'deleteRoom' }>,
): Result<InstructorRequest['type']> {
  if ('learner' in request) return attendTo(room, request);
  const { syllabus, state, record } = room;
  switch (request.type) {
    case 'ping':
      break;
    case 'plan':
      requireFound(request.lessons.every((lesson) => syllabus.has({ lesson })));
      requireFound(request.agenda === null || syllabus.agendas.some(({ id }) => id === request.agenda));
      room.steer({ lessons: [...new Set(request.lessons)], agenda: request.agenda });
      break;
    case 'call': {
      const { place } = request;
      requireFound(place === null || syllabus.has(place));
      room.steer({ call: place && { number: record.calls + 1, place } }, { calls: record.calls + 1 });
      break;
    }
    case 'set': {
      const { solutionsHidden = state.solutionsHidden, locked = state.locked } = request;
      room.steer({ solutionsHidden, locked });
      break;
    }
    case 'ask': {
      if (record.questions.length >= LIMITS.questions) throw new Refusal('storage-full');
      const question = { id: newId(), text: request.text, options: [...new Set(request.options)] };
      room.steer({ question }, { questions: [...record.questions, question] });
      break;
    }
    case 'closeQuestion':
      room.steer({ question: null });
      break;
    case 'export':
      return csvOf(room.grid);
  }
  return null;
}

function attendTo(room: Room, request: Extract<InstructorRequest, { learner: string }>): Result<typeof request.type> {
  const member = room.members.get(request.learner);
  requireFound(member !== undefined);
  switch (request.type) {
    case 'latestAttempt':
      return member.latestAttempt(request.exercise);
    case 'rejoinCode':
      return member.record.rejoinCode;
    case 'unflag':
      room.update(member, { stuck: null });
      break;
    case 'rename':
      room.rename(member, request.name);
      break;
    case 'remove':
      room.remove(member);
  }
  return null;
}
