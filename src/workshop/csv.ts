import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS, csvRows, type Grid } from '../protocol/grid.ts';

export const csvOf = (grid: Grid): string => stringify(csvRows(grid), CSV_OPTIONS);
