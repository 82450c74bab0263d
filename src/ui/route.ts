import { signal } from '@preact/signals';

export type Route =
  | { readonly page: 'home' | 'glossary' | 'progress' | 'playground' | 'not-found' }
  | { readonly page: 'lesson'; readonly lesson: string; readonly exercise: string | undefined }
  | { readonly page: 'shared'; readonly payload: string };

function parseRoute(hash: string): Route {
  const [page = '', first, second, ...rest] = hash.replace(/^#\/?|\/$/g, '').split('/');
  if (page === 'playground' && first !== undefined) return { page: 'shared', payload: first };
  if (page === 'lesson' && first && rest.length === 0) return { page, lesson: first, exercise: second };
  if (first !== undefined) return { page: 'not-found' };
  if (page === 'glossary' || page === 'progress' || page === 'playground') return { page };
  return { page: page === '' ? 'home' : 'not-found' };
}

export const route = signal(parseRoute(location.hash));

addEventListener('hashchange', () => {
  route.value = parseRoute(location.hash);
});

export function lessonLink(lesson: string, exercise?: string): string {
  return exercise === undefined ? `#/lesson/${lesson}` : `#/lesson/${lesson}/${exercise}`;
}

/** Gives the current page a more exact address, without counting as a navigation. */
export function pinRoute(hash: string): void {
  history.replaceState(null, '', hash);
  route.value = parseRoute(hash);
}
