// Each edition is saved in a cache of its own. The page goes in last, so the cache that holds it is a whole copy.
import type { Edition } from './edition.ts';

/** The site's folder, as both the page and the service worker see it. */
export const HOME = new URL('./', location.href).href;

/** Sites under one origin share their caches and locks. The number is that of this layout. */
export const PREFIX = `keydojo-offline-1 ${HOME} `;

export const coursePrefix = (id: string): string => `${PREFIX}${id} `;
export const copyName = ({ app, course }: Edition): string => `${coursePrefix(course.id)}${course.version} ${app}`;

export async function copyNames(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

export async function wholeCopy(): Promise<{ readonly name: string; readonly page: Response } | undefined> {
  for (const name of (await copyNames()).reverse()) {
    const page = await caches.match(HOME, { cacheName: name });
    if (page) return { name, page };
  }
  return undefined;
}
