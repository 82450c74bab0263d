import type { ComponentType } from 'preact';
import type { Localized } from '../../catalog/localized.ts';
import { lazy } from '../common/loading.tsx';
import type { LiveLab } from './live-lab.ts';

export interface PanelProps {
  readonly lab: LiveLab;
}

/** Something shown beside the terminals. It reads the lab with `lab.view`, and changes it only with `lab.enter`. */
export interface Panel {
  readonly id: string;
  readonly title: Localized;
  readonly View: ComponentType<PanelProps>;
}

export const KEYS_PANEL: Panel = {
  id: 'keys',
  title: { en: 'Keys', ko: '키' },
  View: lazy(async () => (await import('../keys/key-browser.tsx')).KeyBrowser),
};

export const TRAFFIC_PANEL: Panel = {
  id: 'traffic',
  title: { en: 'Traffic', ko: '트래픽' },
  View: lazy(async () => (await import('../traffic/traffic-panel.tsx')).TrafficPanel),
};

export const TOPOLOGY_PANEL: Panel = {
  id: 'topology',
  title: { en: 'Topology', ko: '토폴로지' },
  View: lazy(async () => (await import('../topology/topology-panel.tsx')).TopologyPanel),
};

export const SLOTS_PANEL: Panel = {
  id: 'slots',
  title: { en: 'Slots', ko: '슬롯' },
  View: lazy(async () => (await import('../topology/slots-panel.tsx')).SlotsPanel),
};

export const TIMELINE_PANEL: Panel = {
  id: 'timeline',
  title: { en: 'Timeline', ko: '타임라인' },
  View: lazy(async () => (await import('../topology/timeline-panel.tsx')).TimelinePanel),
};

/** Every panel, for those who ask for one by its id. */
export const PANELS: readonly Panel[] = [KEYS_PANEL, TRAFFIC_PANEL, TOPOLOGY_PANEL, SLOTS_PANEL, TIMELINE_PANEL];
