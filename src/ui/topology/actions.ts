import type { NodeView, TopologyView } from '../../lab/views/topology.ts';
import { t } from '../preferences.ts';

export interface NodeAction {
  /** The letter that does it while the node has the focus. */
  readonly key: string;
  readonly label: string;
  readonly line: string;
}

/** Each place in the list keeps its subject, so that a button stays under the pointer and the focus. */
export function actionsOn({ port, state }: NodeView, { links }: TopologyView): NodeAction[] {
  const action = (key: string, control: string, label: string): NodeAction => ({
    key,
    label,
    line: `${control} ${port}`,
  });
  const faulty = links.some(({ between }) => between.includes(String(port)));
  const restart = action('R', ':restart', t('Restart', '재시작'));
  const network = faulty ? action('H', ':heal', t('Heal', '복구')) : action('I', ':partition', t('Isolate', '격리'));
  if (state === 'dead') return [restart, network];
  return [
    action('K', ':kill', t('Kill', '강제 종료')),
    restart,
    state === 'frozen' ? action('F', ':thaw', t('Thaw', '재개')) : action('F', ':freeze', t('Freeze', '멈춤')),
    network,
    action('C', ':connect', t('Connect', '연결')),
  ];
}
