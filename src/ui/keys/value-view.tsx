import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ValuePage } from '../../lab/views/value.ts';
import { counted, formatCount } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useLoaded } from '../common/loading.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { PageMemory } from './changes.ts';
import { Countdown, Pager, usePages } from './parts.tsx';
import { ValuePicture } from './pictures.tsx';

interface Props {
  readonly lab: LiveLab;
  readonly port: number;
  /** Changes whenever that node's data may have. */
  readonly revision: string;
  readonly db: number;
  /** The key's exact bytes. */
  readonly name: string;
}

export function ValueView({ lab, port, revision, db, name }: Props): JSX.Element | null {
  const pages = usePages<string>(`${lab.screens.generation} ${db} ${name}`);
  const { from } = pages;
  const memory = useMemo(() => new PageMemory(), [lab.screens.generation]);
  const { value: loaded, error } = useLoaded(
    async (signal) => {
      const page = await lab.view('value', { port, db, key: name, from }, signal);
      signal.throwIfAborted();
      const changed = memory.compare(JSON.stringify([db, name, from]), page?.picture);
      const written = lab.lastChanges.some(({ key }) => key === name);
      return { page, first: Number(from ?? 0), changed: written ? changed : new Set<number>() };
    },
    [revision, db, name, from],
  );
  if (loaded === undefined && error === undefined) return null;
  if (error || loaded?.page === undefined) {
    return (
      <div class="value-empty">
        <Icon name="key" />
        <p>
          {error
            ? t('This value cannot be shown.', '이 값을 표시할 수 없습니다.')
            : t('That key is gone.', '이 키는 사라졌습니다.')}
        </p>
      </div>
    );
  }
  const { page, first, changed } = loaded;
  return (
    <div class="value" data-kind={page.picture.kind}>
      <div class="value-head">
        <strong title={page.name}>{page.name || '""'}</strong>
        <span class="muted">
          {sizeOf(page)} · {page.encoding}
          {page.expiresAtMs === undefined && t(' · no TTL', ' · TTL 없음')}
        </span>
        <Countdown lab={lab} untilMs={page.expiresAtMs} />
        <Pager pages={pages} next={page.next} of={t('elements', '요소')} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari would not let the keyboard reach it. */}
      <section class="value-body" aria-label={t('Value', '값')} tabIndex={0}>
        <ValuePicture lab={lab} picture={page.picture} first={first} size={page.size} changed={changed} />
      </section>
    </div>
  );
}

function sizeOf({ type, size }: ValuePage): string {
  const number = formatCount(size);
  if (type === 'string') return t(counted(size, 'byte'), `${number}바이트`);
  if (type === 'hash') return t(counted(size, 'field'), `필드 ${number}개`);
  if (type === 'list') return t(counted(size, 'element'), `요소 ${number}개`);
  if (type === 'stream') return t(counted(size, 'entry', 'entries'), `엔트리 ${number}개`);
  return t(counted(size, 'member'), `멤버 ${number}개`);
}
