import type { JSX } from 'preact';

const PATHS = {
  check: 'm4.5 10.5 3.5 3.5 7.5-8',
  cross: 'm5 5 10 10M15 5 5 15',
  play: 'M6 4v12l10-6z',
  pause: 'M7 4v12M13 4v12',
  step: 'M4.5 4.5v11L13 10zM16 4.5v11',
  rewind: 'M10 5.5v9L3.5 10zM17 5.5v9L10.5 10z',
  undo: 'M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9',
  reset: 'M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 4v4h4',
  plus: 'M10 4v12M4 10h12',
  search: 'M9 3a6 6 0 1 0 0 12A6 6 0 0 0 9 3m4.5 10.5L17 17',
  sun: 'M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6m0-5v2m0 12v2M2 10h2m12 0h2M4.5 4.5l1 1m9 9 1 1m0-11-1 1m-9 9-1 1',
  moon: 'M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5',
  right: 'M4 10h12m-5-5 5 5-5 5',
  left: 'M16 10H4m5-5-5 5 5 5',
  up: 'M10 16V4M5 9l5-5 5 5',
  down: 'M10 4v12m-5-5 5 5 5-5',
  clock: 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 3.5V10l2.5 1.5',
  code: 'm7 6-4 4 4 4m6-8 4 4-4 4',
  key: 'M6.5 10a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M9 11l7-7m-2 2 2.5 2.5',
};

export function Icon({ name }: { readonly name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
