import type { QueryAnswer, Row, SqlValue } from '../messages.ts';
import { currentLine, tell } from './host.ts';
import { watchRejection } from './rejections.ts';

const pending = new Map<number, (answer: QueryAnswer) => void>();
let nextId = 1;

function toSql(value: unknown): SqlValue {
  if (typeof value === 'string' || value === null || Number.isFinite(value)) return value as SqlValue;
  if (typeof value === 'boolean' || typeof value === 'bigint') return Number(value);
  throw new TypeError(`A SQL parameter must be a string, a finite number or null, not ${String(value)}`);
}

export const db = {
  query(sql: string, params: readonly unknown[] = []): Promise<readonly Row[]> {
    // Made now, while the learner's line is still on the stack.
    const error = new Error();
    const rows = new Promise<readonly Row[]>((resolve, reject) => {
      const id = nextId++;
      tell(['query', { id, sql: String(sql), params: params.map(toSql) }, currentLine()]);
      pending.set(id, (answer) =>
        'rows' in answer ? resolve(answer.rows) : reject(Object.assign(error, { message: answer.error })),
      );
    });
    return watchRejection(rows);
  },
};

export function answerQuery(answer: QueryAnswer): void {
  pending.get(answer.id)?.(answer);
  pending.delete(answer.id);
}
