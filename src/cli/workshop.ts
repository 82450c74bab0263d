import { existsSync } from 'node:fs';
import path from 'node:path';
import { renderUnicodeCompact } from 'uqr';
import { joinRoute, teachRoute } from '../protocol/workshop.ts';
import { ResultsFileError } from '../workshop/database.ts';
import type { GradingLimits } from '../workshop/grader-process.ts';
import { Graders } from '../workshop/graders.ts';
import { Room } from '../workshop/room.ts';
import { WorkshopServer } from '../workshop/server.ts';
import { Site } from '../workshop/site.ts';
import { Store } from '../workshop/store.ts';
import { listenFailure } from './options.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';
import { planOf, requireSyllabus } from './workshop-course.ts';
import { printGrid } from './workshop-grid.ts';

const LOOPBACK = '127.0.0.1';

interface RoomOptions extends GradingLimits {
  readonly data: string;
  readonly course?: string;
}

interface StartOptions extends RoomOptions {
  readonly host?: string | true;
  readonly port: number;
  readonly new?: boolean;
  readonly agenda?: string;
  readonly publicUrl?: URL;
  readonly allowHost: readonly string[];
  readonly site?: string;
}

/** If the file fails, even in mid-class, nothing more can be acknowledged. Learners' pages keep their work and retry. */
function exitWhenFileFails(): void {
  process.on('uncaughtException', (error) => {
    console.error(error instanceof ResultsFileError ? `error: ${error.message}` : error);
    process.exit(2);
  });
}

export async function startWorkshop(options: StartOptions): Promise<void> {
  exitWhenFileFails();
  const { data, port, publicUrl, site: siteFolder = BUILT_SITE } = options;
  const host = options.host === true ? '0.0.0.0' : options.host || LOOPBACK;
  if (!existsSync(path.join(siteFolder, 'index.html')))
    throw new UsageError(`${siteFolder} holds no built site; run "npm run build"`);
  const { course, syllabus } = requireSyllabus(options.course);
  const plan = options.agenda === undefined ? undefined : planOf(syllabus, options.agenda);
  const store = new Store(data);
  if (options.new) setAside(store, data);
  const resumed = store.room() !== undefined;
  const room = new Room(store, syllabus, new Graders(options));
  room.startWith(plan);
  const site = await Site.load(siteFolder, course);
  const server = new WorkshopServer(room, site, { host, publicUrl, allowedHosts: options.allowHost });
  await server.listen(port).catch((error) => {
    room.close();
    throw new UsageError(listenFailure(host, port, error));
  });
  void room.gradeLeftovers();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.stop('stopped'));
  store.whenDurable(() => announce(room, server, { ...options, resumed }));
  console.log(`\nThe room is ${(await server.ended) === 'stopped' ? 'kept in' : 'erased from'} ${data}.`);
}

function setAside(store: Store, file: string): void {
  const id = store.room()?.state.id;
  if (id === undefined) return;
  const { dir, name, ext } = path.parse(file);
  const kept = path.join(dir, `${name}-${new Date().toISOString().slice(0, 10)}-${id.slice(0, 6)}${ext}`);
  store.copyTo(kept);
  store.erase();
  console.log(`The earlier room is kept in ${kept}.`);
}

function announce(room: Room, server: WorkshopServer, options: StartOptions & { resumed: boolean }): void {
  const [url, ...others] = server.urls;
  const { code, secret, state, startingPlan } = room.record;
  const changed = startingPlan !== undefined && startingPlan.lessons.join() !== state.lessons.join();
  const joinUrl = url + joinRoute(code);
  const qr = renderUnicodeCompact(joinUrl, { border: 2 }).split('\n');
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(new URL(url!).hostname);
  const lines = [
    options.resumed
      ? `Resumed the room in ${options.data} (learners: ${room.members.size}). For another class, use --new.`
      : `Opened a room. Results go to ${options.data}.`,
    ...(options.publicUrl ? [`The proxy should forward to ${server.listensAt}`] : []),
    `Lessons: ${state.lessons.length}${state.agenda === null ? '' : ` (${state.agenda})`}${changed ? ', as chosen on the dashboard' : ''}`,
    '',
    // White on black whatever the terminal's colours, since not every camera reads an inverted code.
    ...(process.stdout.isTTY ? qr.map((row) => `\x1b[97;40m${row}\x1b[0m`) : qr),
    '',
    `Learners:   ${joinUrl}`,
    ...others.map((other) => `      or:   ${other}${joinRoute(code)}`),
    `Code:       ${code}`,
    `Instructor: ${url}${teachRoute(secret)}`,
    '',
    'The instructor link is secret: keep this window off the projector. Ctrl+C stops the server.',
    ...(isLocal
      ? [
          options.host === true
            ? 'This machine is on no network.'
            : 'Only this machine can join. To open the room to others, use --host.',
        ]
      : []),
  ];
  console.log(lines.join('\n'));
}

function openStored(file: string): Store {
  exitWhenFileFails();
  if (!existsSync(file)) throw new UsageError(`${file} does not exist; name the room's file with --data`);
  return new Store(file);
}

export async function printResults({ data, course, csv, ...limits }: RoomOptions & { csv?: string }): Promise<void> {
  if (csv !== undefined && path.resolve(csv) === path.resolve(data))
    throw new UsageError("--csv names the room's own file; choose another");
  const room = new Room(openStored(data), requireSyllabus(course).syllabus, new Graders(limits));
  await room.gradeLeftovers();
  const { grid } = room;
  room.close();
  printGrid(grid, csv);
}

export function deleteRoom({ data }: RoomOptions): void {
  const store = openStored(data);
  store.erase();
  store.close();
  console.log(`The room is erased from ${data}.`);
}
