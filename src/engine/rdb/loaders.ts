import type { Settings } from '../settings.ts';
import type { Value } from '../values/value.ts';
import type { RdbReader } from './reader.ts';

/** How to read a value, by the byte that names its layout. Each throws `DamagedData` for an unsound one. */
export type Loaders = Readonly<Record<number, (input: RdbReader, settings: Settings) => Value>>;
