import { computed, effect, signal } from '@preact/signals';
import { LANGUAGES, type Language, type Localized } from '../catalog/localized.ts';

const THEMES = ['light', 'dark'] as const;
type Theme = (typeof THEMES)[number];

/** A sandbox on someone else's page takes its look from that page, and leaves the learner's settings alone. */
const storage = (): Storage | undefined => ('guest' in document.documentElement.dataset ? undefined : localStorage);

/** A choice that outlives the page where storage allows, and lasts for the visit where it does not. */
function choice<T extends string>(name: string, values: readonly T[]) {
  const key = `keydojo:${name}`;
  const chosen = signal<T | undefined>(undefined);
  try {
    chosen.value = values.find((value) => value === storage()?.getItem(key));
  } catch {}
  const choose = (value: T | undefined): void => {
    chosen.value = value;
    try {
      if (value === undefined) storage()?.removeItem(key);
      else storage()?.setItem(key, value);
    } catch {}
  };
  return { chosen, choose };
}

const languageChoice = choice('language', LANGUAGES);
const themeChoice = choice('theme', THEMES);

const browserLanguage = navigator.languages
  .map((tag) => LANGUAGES.find((each) => each === tag.toLowerCase().split('-')[0]))
  .find(Boolean);

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener('change', ({ matches }) => {
  systemIsDark.value = matches;
});

/** The languages of the open course. A choice made in another course on this origin is kept, but gives way. */
export const offeredLanguages = signal<readonly Language[]>(LANGUAGES);

export const language = computed<Language>(() => {
  const wanted = languageChoice.chosen.value ?? browserLanguage ?? 'en';
  return offeredLanguages.value.includes(wanted) ? wanted : offeredLanguages.value[0]!;
});
export const theme = computed<Theme>(() => themeChoice.chosen.value ?? (systemIsDark.value ? 'dark' : 'light'));
export const chooseLanguage = languageChoice.choose;
export const chooseTheme = themeChoice.choose;

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

/** A message in the reader's language. A component that calls this is drawn again when the language changes. */
export function say(text: Localized): string {
  return text[language.value];
}

/** `say`, for a message written in place. */
export function t(en: string, ko: string): string {
  return say({ en, ko });
}
