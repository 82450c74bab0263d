import './slots.css';
import type { CSSProperties, JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { liveInputs } from '../../lab/log.ts';
import { lastKeyIn } from '../../lab/views/last-key.ts';
import type { KeyRoute, MoveView, SlotMap } from '../../lab/views/slots.ts';
import { formatCount } from '../common/format.ts';
import { t } from '../preferences.ts';
import { NodeSelect } from '../workbench/node-select.tsx';
import type { PanelProps } from '../workbench/panels.ts';
import { useLiveView } from '../workbench/use-live-view.ts';
import { Narration } from './narration.tsx';
import { keysText } from './node-words.ts';
import { colourOf, type Holding, holdingsOf, SLOT_COUNT } from './owners.ts';

const MAX_RANGES_LISTED = 3;
const MAX_MOVES_LISTED = 8;
/** A narrower range has no room for its owner's port. */
const LABELLED_SLOTS = 1700;
const MAX_KEY_CHARACTERS = 1000;

const percentAt = (slot: number): string => `${(slot / SLOT_COUNT) * 100}%`;
const ownerStyle = (port: number | undefined): CSSProperties => (port ? { '--owner': colourOf(port) } : {});
const nobody = (): string => t('nobody', '없음');

export function SlotsPanel({ lab }: PanelProps): JSX.Element | null {
  const [eyes, setEyes] = useState<number | undefined>(undefined);
  const [key, setKey] = useState('');
  const inputs = lab.inputs.value;
  const lastKey = useMemo(() => lastKeyIn(liveInputs(inputs)), [inputs]);
  useLayoutEffect(() => setKey(lastKey ?? key), [lastKey]);
  const living = lab.nodes.value.filter(({ state }) => state !== 'dead').map(({ port }) => port);
  const usual = living.includes(lab.port.value) ? lab.port.value : (living[0] ?? lab.port.value);
  const map = useLiveView(lab, 'slots', { port: eyes ?? usual, key: key === '' ? undefined : key });
  if (map === undefined) return null;
  const seenBy = (port: number): string => t(`As ${port} sees it`, `${port}의 관점`);
  return (
    <div class="picture slots">
      <div class="picture-bar">
        <NodeSelect
          lab={lab}
          label={t('Point of view', '관점')}
          none={`${seenBy(usual)} ${t('(auto)', '(자동)')}`}
          name={seenBy}
          port={eyes}
          onPick={setEyes}
        />
        {map.state && (
          <code class="cluster-state" data-state={map.state}>
            cluster_state:{map.state}
          </code>
        )}
      </div>
      <div class="slots-scroll">
        <div class="way">
          <label>
            {t('Key', '키')}
            <input
              value={key}
              placeholder="{user:1}:cart"
              maxLength={MAX_KEY_CHARACTERS}
              autocapitalize="off"
              autocomplete="off"
              spellcheck={false}
              onInput={({ currentTarget }) => setKey(currentTarget.value)}
            />
          </label>
          <Way route={map.route} known={map.state !== undefined} />
        </div>
        {map.state === undefined ? (
          <p class="picture-empty">
            {t(`${map.port} is dead, or is no cluster node.`, `${map.port} 노드는 죽었거나 클러스터 노드가 아닙니다.`)}
          </p>
        ) : (
          <>
            <Strip map={map} />
            <Moves moves={map.moves} />
            <Owners map={map} />
          </>
        )}
      </div>
      <Narration lab={lab} />
    </div>
  );
}

function Way({ route, known }: { readonly route: KeyRoute | undefined; readonly known: boolean }): JSX.Element {
  const { tag, crc16, slot, ownerPort, holderPort, exists } = route ?? {};
  const steps = [
    [t('Hash tag', '해시 태그'), route && (tag ?? t('whole key', '키 전체'))],
    ['CRC16', crc16],
    [t('Slot', '슬롯'), slot],
    [t('Node', '노드'), route && known ? (ownerPort ?? nobody()) : undefined],
  ] as const;
  const sum = `${crc16} mod ${SLOT_COUNT} = ${slot}.`;
  const elsewhere = known && holderPort !== undefined && holderPort !== ownerPort;
  return (
    <div aria-live="polite">
      <dl style={ownerStyle(ownerPort)} data-tagged={tag !== undefined}>
        {steps.map(([name, value = '·']) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        {route === undefined
          ? t('Type a key, or run a command that has one.', '키를 입력하거나 키가 있는 명령을 실행해 보세요.')
          : `${sum} ${exists ? t(`The key is on ${holderPort}.`, `키는 ${holderPort}에 있습니다.`) : ''}`}
        {elsewhere && !exists && t(`A new key would go to ${holderPort}.`, `새 키는 ${holderPort}에 저장됩니다.`)}
      </p>
    </div>
  );
}

/** The table under it says the same in words. */
function Strip({ map: { ranges, bands, moves, route } }: { readonly map: SlotMap }): JSX.Element {
  const most = Math.max(...bands);
  const bandSlots = SLOT_COUNT / bands.length;
  return (
    <div class="strip" aria-hidden="true">
      <div class="strip-keys" data-empty={most === 0}>
        {bands.map((keys, band) => (
          <i
            key={band}
            title={`${band * bandSlots}–${(band + 1) * bandSlots - 1}: ${keysText(keys)}`}
            style={{
              ...ownerStyle(ranges.find(({ last }) => (band + 0.5) * bandSlots <= last)?.port),
              height: keys === 0 ? 0 : `max(2px, ${(keys / most) * 100}%)`,
            }}
          />
        ))}
      </div>
      <div class="strip-owners">
        {ranges.map(({ first, last, port, health }) => (
          <span
            key={first}
            data-health={health ?? 'unowned'}
            title={`${first}–${last}: ${port ?? nobody()}`}
            style={{ ...ownerStyle(port), left: percentAt(first), width: percentAt(last - first + 1) }}
          >
            {last - first >= LABELLED_SLOTS && <b>{port ?? nobody()}</b>}
          </span>
        ))}
        {moves.map(({ slot, fromPort, toPort }) => (
          <em key={`${slot} ${fromPort} ${toPort}`} style={{ left: percentAt(slot + 0.5) }}>
            ⇄
          </em>
        ))}
      </div>
      {route && (
        <div class="strip-pin" style={{ left: percentAt(route.slot + 0.5) }}>
          <samp style={{ translate: `-${percentAt(route.slot)}` }}>{route.slot}</samp>
        </div>
      )}
      <div class="strip-scale">
        <span>0</span>
        {most > 0 && <span>{t(`bars: keys in each ${bandSlots} slots`, `막대: 슬롯 ${bandSlots}개마다의 키 수`)}</span>}
        <span>{SLOT_COUNT - 1}</span>
      </div>
    </div>
  );
}

function Moves({ moves }: { readonly moves: readonly MoveView[] }): JSX.Element | null {
  if (moves.length === 0) return null;
  const more = moves.length - MAX_MOVES_LISTED;
  return (
    <ul class="moves" aria-label={t('Slots on the move', '이동 중인 슬롯')}>
      {moves.slice(0, MAX_MOVES_LISTED).map(({ slot, fromPort, toPort, migrating, importing, keysLeft, keysMoved }) => (
        <li key={`${slot} ${fromPort} ${toPort}`}>
          <b>⇄ {t(`Slot ${slot}`, `슬롯 ${slot}`)}</b>
          <span>
            {fromPort} {migrating && <code>MIGRATING</code>}
            <small>{keysText(keysLeft)}</small>
          </span>
          <span class="move-arrow" style={{ '--done': `${(keysMoved / (keysLeft + keysMoved || 1)) * 100}%` }}>
            <span class="unseen">→</span>
          </span>
          <span>
            {toPort} {importing && <code>IMPORTING</code>}
            <small>{keysText(keysMoved)}</small>
          </span>
        </li>
      ))}
      {more > 0 && <li>{t(`and ${formatCount(more)} more`, `외 ${formatCount(more)}개`)}</li>}
    </ul>
  );
}

function rangesText({ ranges }: Holding): string {
  const texts = ranges
    .slice(0, MAX_RANGES_LISTED)
    .map(({ first, last }) => (first === last ? first : `${first}–${last}`));
  return texts.join(', ') + (ranges.length > MAX_RANGES_LISTED ? ` +${ranges.length - MAX_RANGES_LISTED}` : '');
}

function Owners({ map: { ranges, sampled } }: { readonly map: SlotMap }): JSX.Element {
  return (
    <table class="owners">
      <thead>
        <tr>
          <th scope="col">{t('Owner', '담당 노드')}</th>
          <th scope="col">{t('Ranges', '범위')}</th>
          <th scope="col">{t('Slots', '슬롯')}</th>
          <th scope="col">{t('Keys', '키')}</th>
        </tr>
      </thead>
      <tbody>
        {holdingsOf(ranges).map((holding) => {
          const { port, slots, keys } = holding;
          const health = holding.ranges[0]!.health ?? 'unowned';
          return (
            <tr key={port ?? 0}>
              <th scope="row">
                <i data-health={health} style={ownerStyle(port)} /> {port ?? nobody()}{' '}
                {health.endsWith('fail') && <code>{health.toUpperCase()}</code>}
              </th>
              <td>{rangesText(holding)}</td>
              <td>{formatCount(slots)}</td>
              <td>
                {sampled && '≈'}
                {formatCount(keys)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
