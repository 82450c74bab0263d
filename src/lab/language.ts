// The course layer sees the catalog only through the lab.
export { LANGUAGES, type Language, type Localized } from '../catalog/localized.ts';
