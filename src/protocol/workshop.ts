/**
 * The classroom's messages: JSON text over one WebSocket, at `ROOM_PATH` beside the page.
 *
 * A page sends `{ id, type, …fields }` and gets exactly one `reply` or `refused` with that id, in order. Events come in
 * between. The first request is one of `EntryRequest`, and makes the connection a learner's or the instructor's.
 *
 * A reply means that the change is on disk. So a learner's page keeps an outbox, drops an entry once it is answered
 * (but not on a refusal with `retry`), and after any break reconnects, resumes and sends the rest again in order.
 * Every learner's request is safe to repeat.
 */
import * as v from 'valibot';
import type { Cell, Grid, GridRow } from './grid.ts';
import {
  type HandIn,
  HandInSchema,
  IdSchema,
  lineSchema,
  NameSchema,
  type Outcome,
  upTo,
  type Words,
} from './hand-in.ts';
import type { Reason } from './workshop-refusals.ts';

export const PROTOCOL_VERSION = 1;
export const ROOM_PATH = 'room';
/** A longer message closes the connection with code 1009 and no reply, so a page must not send one. */
export const MAX_MESSAGE_BYTES = 2 ** 20;

/** The site's routes. Secrets travel after the `#`, which no request line, log or referrer holds. */
export const joinRoute = (code: string): string => `#/join/${code}`;
export const teachRoute = (secret: string): string => `#/teach/${secret}`;

const request = <const T extends string, E extends v.ObjectEntries>(type: T, entries: E) =>
  v.strictObject({ type: v.literal(type), ...entries });

/** As people type it: in any case, with spaces or hyphens. */
const code = v.pipe(
  v.string(),
  v.maxLength(40),
  v.transform((text) => text.normalize('NFKC').replace(/[\s-]/g, '').toUpperCase()),
);
/** 16 bytes of `crypto.getRandomValues`, in hex. The page stores it before it asks, so a lost reply makes no twin. */
const token = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
const version = v.literal(PROTOCOL_VERSION);

/** While many wrong codes are being tried, requests with a code wait their turn. Send nothing more until the reply. */
export const EntryRequest = v.variant('type', [
  request('join', { version, code, name: NameSchema, token }),
  /** On another device or address. Follow it with `restore`. */
  request('rejoin', { version, rejoinCode: code, token }),
  request('resume', { version, token }),
  request('teach', { version, secret: v.pipe(v.string(), v.maxLength(100)) }),
]);

/** A browser cannot see the WebSocket's own pings. This tells it whether the line is dead. */
const ping = request('ping', {});
const PlaceSchema = v.strictObject({ lesson: IdSchema, exercise: v.optional(IdSchema) });

export const LearnerRequest = v.variant('type', [
  ping,
  /** What to fetch, so that the agenda works without the network. */
  request('files', { language: v.picklist(['en', 'ko']) }),
  /** Not stored: send it after each entry too. `place` is null outside the lessons. */
  request('presence', { place: v.nullable(PlaceSchema), readyPercent: v.nullable(upTo(100)) }),
  /** Null lowers the flag, and so does passing that exercise. */
  request('flag', { stuck: v.nullable(v.strictObject({ exercise: IdSchema, note: lineSchema(0, 300) })) }),
  /** The verdict follows as a `cell` event. */
  request('handIn', { handIn: HandInSchema }),
  request('viewSolution', { exercise: IdSchema }),
  /** One of the options, if the question has any. It replaces the learner's earlier answer. */
  request('answer', { question: IdSchema, answer: lineSchema(1, 200) }),
  /**
   * The page's own records, kept unread for `restore` and shown to nobody. Null deletes. The last write of a key wins,
   * so devices must not share keys: use `draft:<id>` and `mark:<device>:<exercise>`, and merge what comes back.
   */
  request('backUp', {
    records: v.pipe(v.array(v.strictObject({ key: IdSchema, value: v.nullable(v.string()) })), v.maxLength(500)),
  }),
  /** Start with `after: ''`, and go on from the last key until no record comes. */
  request('restore', { after: v.pipe(v.string(), v.maxLength(200)) }),
]);

export const InstructorRequest = v.variant('type', [
  ping,
  /** Any lessons of the course in any order, and the ready agenda whose timings go with them, if any. */
  request('plan', {
    lessons: v.pipe(v.array(IdSchema), v.nonEmpty(), v.maxLength(1000)),
    agenda: v.nullable(IdSchema),
  }),
  request('call', { place: v.nullable(PlaceSchema) }),
  request('set', { solutionsHidden: v.optional(v.boolean()), locked: v.optional(v.boolean()) }),
  /** Closes the question before it. Without options, answers are free text. */
  request('ask', { text: lineSchema(1, 500), options: v.pipe(v.array(lineSchema(1, 200)), v.maxLength(10)) }),
  request('closeQuestion', {}),
  request('latestAttempt', { learner: IdSchema, exercise: IdSchema }),
  request('unflag', { learner: IdSchema }),
  request('rename', { learner: IdSchema, name: NameSchema }),
  /** For a learner who lost theirs. It is in no other message to the dashboard, so a projector never shows it. */
  request('rejoinCode', { learner: IdSchema }),
  /** Erases all that the room holds of them. They can join anew unless the room is locked. */
  request('remove', { learner: IdSchema }),
  request('export', {}),
  /** Erases the room, closes every connection, and stops the server. */
  request('deleteRoom', {}),
]);

export type EntryRequest = v.InferOutput<typeof EntryRequest>;
export type LearnerRequest = v.InferOutput<typeof LearnerRequest>;
export type InstructorRequest = v.InferOutput<typeof InstructorRequest>;
export type Request = EntryRequest | LearnerRequest | InstructorRequest;
export type Place = v.InferOutput<typeof PlaceSchema>;

export interface Question {
  readonly id: string;
  readonly text: string;
  readonly options: readonly string[];
}

/** What everyone in the room knows. */
export interface RoomState {
  /** Tells this room from an earlier one at the same address. */
  readonly id: string;
  readonly lessons: readonly string[];
  readonly agenda: string | null;
  /** Where everyone was last called to. A page follows each `number` once, so also a call that it missed. */
  readonly call: { readonly number: number; readonly place: Place } | null;
  /** Pages offer no solution. It is no secret, though: the lesson files that a page grades with hold it. */
  readonly solutionsHidden: boolean;
  /** Nobody new may join. */
  readonly locked: boolean;
  /** The one that can be answered now. */
  readonly question: Question | null;
}

/** With the cells and the attempts behind them, all that the instructor sees of a learner. */
export interface Learner extends GridRow {
  readonly online: boolean;
  /** Null if the browser keeps nothing that it fetches, and so never gets ready. */
  readonly readyPercent: number | null;
  readonly place: Place | null;
  /** `sinceMs` is by the server's clock. See `nowMs`. */
  readonly stuck: { readonly exercise: string; readonly note: string; readonly sinceMs: number } | null;
  readonly solutionsViewed: readonly string[];
}

export interface Agenda {
  readonly id: string;
  readonly title: Words;
  readonly minutes: number;
  readonly items: readonly {
    /** Absent for a break or a talk. */
    readonly lesson: string | undefined;
    readonly title: Words;
    readonly startMinute: number;
    readonly minutes: number;
    /** Plain text. */
    readonly points: readonly Words[];
  }[];
}

export interface Welcome {
  readonly room: RoomState;
  /** If it is not the page's, the course has changed and the page should reload. */
  readonly courseVersion: string;
  readonly you: Learner;
  readonly rejoinCode: string;
  readonly cells: readonly Cell[];
}

export interface Overview extends Grid {
  readonly room: RoomState;
  readonly courseVersion: string;
  readonly nowMs: number;
  readonly code: string;
  readonly joinUrl: string;
  readonly agendas: readonly Agenda[];
  readonly learners: readonly Learner[];
  /** Every one so far, oldest first. See `histogram`. */
  readonly questions: readonly Question[];
}

export interface NeededFile {
  /** Relative to the page, exactly as the site asks for it. The browser may cache it for good. */
  readonly path: string;
  /** As sent, compressed. */
  readonly bytes: number;
  /** Part of the full code editor, which is most of the bytes. These come last, and only code exercises use them. */
  readonly editor: boolean;
}

interface Results {
  join: Welcome;
  rejoin: Welcome;
  resume: Welcome;
  teach: Overview;
  files: readonly NeededFile[];
  restore: readonly { readonly key: string; readonly value: string }[];
  /** To replay it, start the exercise with its seed and apply its inputs, or grade its text. */
  latestAttempt: { readonly handIn: HandIn; readonly receivedAtMs: number; readonly outcome?: Outcome } | null;
  rejoinCode: string;
  /** The CSV file's text, with its byte-order mark. */
  export: string;
}

export type Result<T extends Request['type']> = T extends keyof Results ? Results[T] : null;

export type ServerMessage =
  | { readonly type: 'reply'; readonly id: number; readonly result: Result<Request['type']> }
  /** Without an id, it is about the connection, which then closes. `REFUSALS` has the words. */
  | { readonly type: 'refused'; readonly id?: number; readonly reason: Reason; readonly detail?: string }
  /** To everyone. */
  | { readonly type: 'room'; readonly room: RoomState }
  /** To a learner, about themselves. */
  | { readonly type: 'you'; readonly you: Learner }
  | { readonly type: 'cell'; readonly cell: Cell }
  /** To the instructor, a few times a second at most. Each learner and cell replaces the one known. */
  | {
      readonly type: 'changes';
      readonly learners: readonly Learner[];
      readonly cells: readonly Cell[];
      /** Learners, whose cells go with them. */
      readonly removed: readonly string[];
    };
