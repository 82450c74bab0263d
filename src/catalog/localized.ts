export const LANGUAGES = ['en', 'ko'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One message in every language, so that the compiler catches a missing translation. */
export type Localized = Readonly<Record<Language, string>>;
