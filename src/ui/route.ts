import { signal } from '@preact/signals';
import { keepInstructorSecret } from './classroom/secret.ts';

export type Route =
  | { readonly page: 'home' | 'glossary' | 'progress' | 'playground' | 'class' | 'teach' | 'pick' | 'not-found' }
  | { readonly page: 'join' | 'regrade'; readonly payload: string | undefined }
  | { readonly page: 'lesson'; readonly lesson: string; readonly exercise: string | undefined }
  | { readonly page: 'shared' | 'selection'; readonly payload: string };

function parseRoute(hash: string): Route {
  const [page = '', first, second, ...rest] = hash.replace(/^#\/?|\/$/g, '').split('/');
  if (page === 'playground' && first !== undefined) return { page: 'shared', payload: first };
  if (page === 'lesson' && first && rest.length === 0) return { page, lesson: first, exercise: second };
  if (page === 'selection' && first) return { page, payload: first };
  if (page === 'join' || page === 'regrade') return { page, payload: first };
  if (first !== undefined) return { page: 'not-found' };
  if (page === 'class' || page === 'teach' || page === 'pick') return { page };
  if (page === 'glossary' || page === 'progress' || page === 'playground') return { page };
  return { page: page === '' ? 'home' : 'not-found' };
}

/** The instructor's screen is projected, so the secret leaves the address before anything else is fetched. */
function currentRoute(): Route {
  const secret = /^#\/teach\/([^/]+)/.exec(location.hash)?.[1];
  if (secret !== undefined) {
    keepInstructorSecret(secret);
    history.replaceState(null, '', '#/teach');
  }
  return parseRoute(location.hash);
}

export const route = signal(currentRoute());

addEventListener('hashchange', () => {
  route.value = currentRoute();
});

export function lessonLink(lesson: string, exercise?: string): string {
  return exercise === undefined ? `#/lesson/${lesson}` : `#/lesson/${lesson}/${exercise}`;
}

/** Gives the current page a more exact address, without counting as a navigation. */
export function pinRoute(hash: string): void {
  history.replaceState(null, '', hash);
  route.value = parseRoute(hash);
}
