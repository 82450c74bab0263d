import type { CSSProperties, JSX } from 'preact';
import type { MessageView } from '../../lab/views/topology.ts';
import { formatMs } from '../common/format.ts';
import { t } from '../preferences.ts';
import { type Box, claimSpot, curveOf, type Plan, pathOf, placed, pointOn } from './layout.ts';
import { actionOn, messageName } from './node-words.ts';
import type { Scene } from './scene.ts';

const HANDLE = { width: 26, height: 26 };
const SLOW_HANDLE = { width: 62, height: 26 };
const CALL = { width: 58, height: 20 };
/** Where a message comes to rest on a link that is cut. */
const STUCK_SHARE = 0.3;

interface Props {
  readonly scene: Scene;
  readonly plan: Plan;
  readonly nowMs: number;
  /** Absent where the links are only what a node believes. */
  enter?(line: string): void;
}

const idOf = ({ sentMs, fromPort, toPort, message }: MessageView): string =>
  `${sentMs} ${fromPort} ${toPort} ${message}`;

/** How far it has come, or nothing once it is there. */
function progressOf({ sentMs, arrivesMs }: MessageView, nowMs: number): number | undefined {
  if (arrivesMs === undefined) return STUCK_SHARE;
  return arrivesMs > nowMs ? (nowMs - sentMs) / (arrivesMs - sentMs) : undefined;
}

/** All that lies between the cards: links, the handles that cut and heal them, and messages. */
export function Wiring({ scene, plan, nowMs, enter }: Props): JSX.Element {
  const taken: Box[] = [];
  const wires = scene.wires.map((wire) => {
    const curve = curveOf(plan, wire.from, wire.to);
    const spot = pointOn(curve, claimSpot(curve, wire.delayMs > 0 ? SLOW_HANDLE : HANDLE, taken));
    const fault = wire.cut ? 'cut' : wire.delayMs > 0 ? 'slow' : undefined;
    return { ...wire, id: [wire.from, wire.to].sort().join(), curve, spot, fault };
  });
  const flight = (message: MessageView): { path: string; progress: number | undefined } => ({
    path: pathOf(curveOf(plan, message.fromPort, message.toPort)),
    progress: progressOf(message, nowMs),
  });
  const riding = (path: string, share: number): CSSProperties => ({
    offsetPath: `path("${path}")`,
    offsetDistance: `${share * 100}%`,
  });
  return (
    <>
      <svg class="wires" width={plan.width} height={plan.height} aria-hidden="true">
        <marker
          id="wire-head"
          viewBox="0 0 10 10"
          refX="9"
          refY="5"
          markerWidth="10"
          markerHeight="10"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 10 5 0 10z" fill="context-stroke" />
        </marker>
        {wires.map(({ id, curve, use, fault }) => (
          <path key={id} class="wire" d={pathOf(curve)} data-use={use} data-fault={fault} />
        ))}
        {scene.calls.map((call) => (
          <path
            key={idOf(call)}
            class="trail"
            d={flight(call).path}
            data-message={call.message}
            data-stuck={call.arrivesMs === undefined}
          />
        ))}
      </svg>
      {scene.murmurs.map((murmur) => {
        const { path, progress } = flight(murmur);
        const slow = progress !== undefined && murmur.arrivesMs !== undefined;
        return (
          <i
            key={idOf(murmur)}
            class="murmur"
            data-message={murmur.message}
            data-slow={slow}
            style={riding(path, progress ?? 1)}
          />
        );
      })}
      {enter &&
        wires.map(({ id, spot, fault, ...wire }) => {
          const { line, label } = actionOn(wire);
          return (
            <button
              key={id}
              type="button"
              class="wire-handle"
              style={placed(spot)}
              data-fault={fault}
              aria-label={label}
              title={`${label} (${line})`}
              onClick={() => enter(line)}
            >
              <span>{fault === 'slow' ? `+${formatMs(wire.delayMs)}` : '✕'}</span>
            </button>
          );
        })}
      <ul class="calls" aria-label={t('Latest messages', '최근 메시지')}>
        {scene.calls.map((call) => {
          const { fromPort, toPort, message, arrivesMs } = call;
          const { path, progress } = flight(call);
          const curve = curveOf(plan, fromPort, toPort);
          const share = arrivesMs === undefined || progress === undefined ? claimSpot(curve, CALL, taken) : progress;
          return (
            <li
              key={idOf(call)}
              data-message={message}
              data-stuck={arrivesMs === undefined}
              style={riding(path, share)}
            >
              <span class="unseen">{t(`${fromPort} to ${toPort}: `, `${fromPort}에서 ${toPort}: `)}</span>
              {messageName(message)}
              {arrivesMs === undefined && <span class="unseen">{t(', held up', ', 전달되지 않음')}</span>}
            </li>
          );
        })}
      </ul>
    </>
  );
}
