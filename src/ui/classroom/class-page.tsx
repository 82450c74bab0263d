import type { JSX } from 'preact';
import { classroom } from './current.ts';
import { JoinPage } from './learner/join-page.tsx';

/** The learner's own class, or else the way into a room. */
export function ClassPage(): JSX.Element {
  return classroom.value?.page() ?? <JoinPage code={undefined} />;
}
