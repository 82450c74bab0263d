import type { JSX } from 'preact';
import type { LiveLab } from './live-lab.ts';

interface Props {
  readonly lab: LiveLab;
  readonly label: string;
  /** The option that names no node. */
  readonly none: string;
  readonly port: number | undefined;
  name(port: number): string;
  onPick(port: number | undefined): void;
}

/** Chooses which node a panel shows. Looking changes nothing in the lab. */
export function NodeSelect({ lab, label, none, port, name, onPick }: Props): JSX.Element {
  return (
    <select
      aria-label={label}
      value={port ?? ''}
      onChange={({ currentTarget }) => onPick(Number(currentTarget.value) || undefined)}
    >
      <option value="">{none}</option>
      {lab.nodes.value.map((node) => (
        <option key={node.port} value={node.port}>
          {name(node.port)}
        </option>
      ))}
    </select>
  );
}
