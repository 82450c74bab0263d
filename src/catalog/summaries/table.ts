export type SummaryTable = Readonly<Record<string, readonly [en: string, ko: string]>>;
