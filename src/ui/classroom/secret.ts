import { signal } from '@preact/signals';

/** A value that lasts through reloads of this tab where storage allows, and that no other tab sees. */
export function keptInTab(name: string) {
  // The course is not known yet, but courses that share an origin differ in their paths.
  const key = `keydojo-class:${location.pathname}:${name}`;
  const value = signal<string | undefined>(undefined);
  try {
    value.value = sessionStorage.getItem(key) ?? undefined;
  } catch {}
  const keep = (next: string | undefined): void => {
    value.value = next;
    try {
      if (next === undefined) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, next);
    } catch {}
  };
  return [value, keep] as const;
}

export const [instructorSecret, keepInstructorSecret] = keptInTab('secret');
