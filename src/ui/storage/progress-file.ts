import * as v from 'valibot';
import { Refusal } from '../common/refusal.ts';
import { DraftSchema, MarkSchema, type Records } from './records.ts';

const FORMAT = 'keydojo-progress';
const VERSION = 1;
const MAX_MEGABYTES = 50;

const Envelope = v.object({ format: v.literal(FORMAT), version: v.number() });
const Content = v.object({
  version: v.literal(VERSION),
  course: v.string(),
  marks: v.array(MarkSchema),
  drafts: v.array(DraftSchema),
});

export function writeProgressFile(course: string, { marks, drafts }: Records): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, course, marks, drafts }, undefined, 1)}\n`;
}

/** Throws a `Refusal` unless the whole file is sound. */
export async function readProgressFile(course: string, file: Blob): Promise<Records> {
  if (file.size > MAX_MEGABYTES * 1_000_000) {
    throw new Refusal(`The file is larger than ${MAX_MEGABYTES} MB.`, `파일이 ${MAX_MEGABYTES} MB보다 큽니다.`);
  }
  const data = parseJson(await file.text());
  if (!v.is(Envelope, data)) {
    throw new Refusal('This is not a Keydojo progress file.', 'Keydojo 진도 파일이 아닙니다.');
  }
  if (data.version > VERSION) {
    throw new Refusal(
      `The file comes from a newer Keydojo (format ${data.version}; this one reads ${VERSION}).`,
      `더 새로운 Keydojo에서 만든 파일입니다(파일 형식 ${data.version}, 지원하는 형식 ${VERSION}).`,
    );
  }
  const content = v.safeParse(Content, data, { abortEarly: true });
  if (!content.success) {
    const path = v.getDotPath(content.issues[0]);
    throw new Refusal(`The file is damaged at ${path}.`, `파일의 ${path} 부분이 손상되었습니다.`);
  }
  if (content.output.course !== course) {
    const other = content.output.course.slice(0, 80);
    throw new Refusal(`The file belongs to another course, “${other}”.`, `다른 코스(${other})의 파일입니다.`);
  }
  return content.output;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(
      'The file is not valid JSON. It may have been cut short.',
      '올바른 JSON이 아닙니다. 파일이 중간에 잘렸을 수 있습니다.',
    );
  }
}
