import './keys.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { KeyPage, KeyQuery, KeyRow } from '../../lab/views/keys.ts';
import type { Keyspace } from '../../lab/views/keyspace.ts';
import { counted, formatCount } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useLoaded } from '../common/loading.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { NodeSelect } from '../workbench/node-select.tsx';
import type { PanelProps } from '../workbench/panels.ts';
import { useLiveView } from '../workbench/use-live-view.ts';
import { Countdown, Pager, usePages } from './parts.tsx';
import { ValueView } from './value-view.tsx';

const PAGE_KEYS = 50;

interface Focus {
  readonly db: number;
  readonly key: string | undefined;
}

export function KeyBrowser({ lab }: PanelProps): JSX.Element | null {
  return lab.hasSeveralNodes.value ? <KeysOfNodes lab={lab} /> : <KeysOfTerminal lab={lab} />;
}

function KeysOfNodes({ lab }: PanelProps): JSX.Element {
  const [picked, setPicked] = useState<number | undefined>(undefined);
  const port = lab.nodes.value.find((node) => node.port === picked)?.port;
  const own = lab.port.value;
  return (
    <div class="node-keys">
      <NodeSelect
        lab={lab}
        label={t('Keys of', '키를 볼 노드')}
        none={t(`Node ${own}, where the terminal is`, `${own} 노드(터미널이 연결된 곳)`)}
        name={(each) => t(`Node ${each}`, `${each} 노드`)}
        port={port}
        onPick={setPicked}
      />
      {port === undefined ? <KeysOfTerminal lab={lab} /> : <KeysAt key={port} lab={lab} port={port} />}
    </div>
  );
}

function KeysOfTerminal({ lab }: PanelProps): JSX.Element | null {
  const revision = lab.revision.value;
  // Read without subscribing, since the status also changes with every tick of the clock.
  const keyCounts = lab.status.peek()?.keyCounts;
  const down = lab.server.value === 'dead';
  return keyCounts ? <Keys {...{ lab, revision, keyCounts, down }} port={lab.port.value} /> : null;
}

function KeysAt({ lab, port }: PanelProps & { readonly port: number }): JSX.Element | null {
  const keyspace = useLiveView(lab, 'keyspace', { port });
  const revision = `${lab.screens.generation} ${lab.inputs.value.length} ${keyspace?.revision} ${keyspace?.keyCounts}`;
  return keyspace ? <Keys lab={lab} {...keyspace} revision={revision} /> : null;
}

type KeysProps = PanelProps & Omit<Keyspace, 'revision'> & { readonly revision: string };

function Keys({ lab, port, revision, keyCounts, down }: KeysProps): JSX.Element | null {
  const [{ db, key }, setFocus] = useFocus(lab);
  const [filter, setFilter] = useState('');
  const pages = usePages<number>(`${port} ${db} ${filter} ${lab.screens.generation}`);
  const query = { port, db, filter, cursor: pages.from ?? 0, limit: PAGE_KEYS };
  const { value: page } = useLoaded(
    (signal) => fullPage(lab, query, signal),
    [revision, port, db, filter, query.cursor],
  );
  const list = useRef<HTMLUListElement>(null);
  const listed = page?.rows.some((row) => row.key === key);
  useLayoutEffect(() => {
    list.current?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [key, listed]);
  if (page === undefined) return null;
  const count = keyCounts[db] ?? 0;
  const changed = new Set(lab.lastChanges.filter((change) => change.db === db).map((change) => change.key));
  const shown = key ?? page.rows[0]?.key;
  const tabStop = page.rows.find((row) => row.key === shown) ?? page.rows[0];
  return (
    <div class="key-browser">
      <div class="key-index">
        <div class="key-filter">
          <input
            type="search"
            value={filter}
            aria-label={t('Filter keys', '키 필터')}
            placeholder={t('Filter: user:*', '필터: user:*')}
            autocapitalize="off"
            spellcheck={false}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
          <select
            aria-label={t('Database', '데이터베이스')}
            value={db}
            data-needed={db !== 0 || keyCounts.slice(1).some(Boolean)}
            onChange={({ currentTarget }) => setFocus({ db: Number(currentTarget.value), key: undefined })}
          >
            {keyCounts.map((keys, index) => (
              <option key={index} value={index}>
                db{index}
                {keys > 0 && index !== db ? ' •' : ''}
              </option>
            ))}
          </select>
        </div>
        <ul ref={list} class="key-list" onKeyDown={moveWithArrows}>
          {page.rows.map((row) => (
            <li key={row.key} data-changed={changed.has(row.key)}>
              <Row
                lab={lab}
                row={row}
                selected={row.key === shown}
                tabStop={row === tabStop}
                onPick={() => setFocus({ db, key: row.key })}
              />
            </li>
          ))}
          {page.rows.length === 0 && filter !== '' && (
            <li class="key-none">{t('No key matches.', '일치하는 키가 없습니다.')}</li>
          )}
        </ul>
        <div class="key-count">
          <span>
            {t(counted(count, 'key'), `키 ${formatCount(count)}개`)}
            {!page.sorted && t(', newest first', ', 최신순')}
          </span>
          <Pager pages={pages} next={page.next} of={t('keys', '키')} />
        </div>
      </div>
      {shown === undefined ? (
        <NothingYet down={down} empty={count === 0 || filter === ''} />
      ) : (
        <ValueView key={port} lab={lab} port={port} revision={revision} db={db} name={shown} />
      )}
    </div>
  );
}

/** Follows the key that the learner's last input wrote and the database they are in, until they pick another. */
function useFocus(lab: LiveLab): [Focus, (focus: Focus) => void] {
  const [, redraw] = useState({});
  const focus = useRef<Focus>({ db: 0, key: undefined });
  const seen = useRef<{ inputs?: unknown; write?: unknown; db: number; generation: number }>({ db: 0, generation: 0 });
  const inputs = lab.inputs.value;
  const status = lab.status.peek();
  if (status && inputs !== seen.current.inputs) {
    const { db } = status.clients[status.currentClient - 1]!;
    const { generation } = lab.screens;
    if (lab.lastWrite && lab.lastWrite !== seen.current.write) focus.current = lab.lastWrite;
    else if (db !== seen.current.db || generation !== seen.current.generation) focus.current = { db, key: undefined };
    seen.current = { inputs, write: lab.lastWrite, db, generation };
  }
  const pick = (picked: Focus): void => {
    focus.current = picked;
    redraw({});
  };
  return [focus.current, pick];
}

/** Each look at a large database is bounded, so a rare filter takes several. Typing can get in between them. */
async function fullPage(lab: LiveLab, query: KeyQuery, signal: AbortSignal): Promise<KeyPage> {
  let page = await lab.view('keys', query, signal);
  while (page.next !== undefined && page.rows.length < query.limit) {
    const more = await lab.view('keys', { ...query, cursor: page.next, limit: query.limit - page.rows.length }, signal);
    page = { ...more, rows: [...page.rows, ...more.rows] };
  }
  return page;
}

/** The list is one stop for Tab, however long it is. */
function moveWithArrows(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const item = (event.target as HTMLElement).closest('li');
  const button = (event.key === 'ArrowDown' ? item?.nextElementSibling : item?.previousElementSibling)?.querySelector(
    'button',
  );
  button?.focus();
  button?.click();
}

interface RowProps {
  readonly lab: LiveLab;
  readonly row: KeyRow;
  readonly selected: boolean;
  readonly tabStop: boolean;
  onPick(): void;
}

function Row({ lab, row, selected, tabStop, onPick }: RowProps): JSX.Element {
  return (
    <button type="button" aria-pressed={selected} tabIndex={tabStop ? 0 : -1} onClick={onPick}>
      <span class="type">{row.type}</span>
      <span class="key-name" title={row.name}>
        {row.name || '""'}
      </span>
      <Countdown lab={lab} untilMs={row.expiresAtMs} />
    </button>
  );
}

function NothingYet({ empty, down }: { readonly empty: boolean; readonly down: boolean }): JSX.Element {
  const none = down
    ? t('Redis is down.', 'Redis가 중단되었습니다.')
    : t('No keys yet. What you store appears here.', '아직 키가 없습니다. 저장한 값이 여기에 나타납니다.');
  return (
    <div class="value-empty">
      <Icon name="key" />
      <p>{empty ? none : t('Pick a key to see its value.', '키를 고르면 값을 볼 수 있습니다.')}</p>
    </div>
  );
}
