import type { Process } from '../../world/process.ts';
import { parseCalls } from '../apps/call-syntax.ts';
import { requireInstance } from '../apps/open-app.ts';
import { query } from '../apps/query.ts';
import { ControlError, splitControl } from '../controls/control.ts';
import { LINK_FAULTS, prepareLinkFault } from '../controls/links.ts';
import { FAULTS, inflict, parseFault } from '../faults.ts';
import { isControl, type Run } from '../run.ts';
import { compileWord } from '../template.ts';
import { compileCommand, type Setting } from './requests.ts';
import { carrierOf } from './router.ts';
import type { Happening } from './workload.ts';

/** Makes it happen for the `n`th time, and calls `done` when that is over. */
export type Occurrence = (n: number, key: number, done: () => void) => void;

export function needsApp(run: Run, { do: line }: Happening): boolean {
  const [name, rest] = splitControl(line);
  const fault = FAULTS.find((each) => each === name);
  return fault === undefined
    ? name === ':call' || name === ':sql'
    : parseFault(run, fault, rest).instance !== undefined;
}

/** Throws `ControlError` for a happening that cannot work. */
export function occurrenceOf(happening: Happening, process: Process, setting: Setting): Occurrence {
  const { run, random, workload } = setting;
  if (!isControl(happening.do)) {
    const { client, auth = workload.auth, via = workload.via } = happening;
    const carrier = carrierOf(run, process, { connections: 1, client, auth, via });
    const make = compileCommand(happening.do, random);
    return (n, key, done) => carrier.send({ commands: [make(n, key)], done });
  }
  const [name, rest] = splitControl(happening.do);
  const fill = compileWord(rest, random);
  if (name === ':call') return jobCall(fill, setting);
  const linkFault = LINK_FAULTS.find((each) => each === name);
  if (linkFault !== undefined) prepareLinkFault(run, linkFault, rest);
  const faultName = FAULTS.find((each) => each === name);
  if ((faultName ?? linkFault) === undefined && name !== ':sql')
    throw new ControlError({
      en: `A workload cannot use ${name}.`,
      ko: `워크로드에서는 ${name} 명령을 쓸 수 없습니다.`,
    });
  const fault = faultName && parseFault(run, faultName, rest);
  if (fault?.instance !== undefined) requireInstance(run, fault.instance);
  const act = async (n: number, key: number): Promise<void> => {
    try {
      if (linkFault !== undefined) prepareLinkFault(run, linkFault, rest)();
      else if (fault === undefined) query(run, fill(n, key));
      // Not the node that the learner's terminal happens to be on.
      else await inflict(run, { ...fault, target: fault.target ?? String(run.nodes.first.port) });
    } catch (error) {
      if (!(error instanceof ControlError)) throw error;
      run.complain(error.text);
    }
  };
  return (n, key, done) => process.clock.pauseFor(act(n, key), done);
}

function jobCall(fill: (n: number, key: number) => string, { run }: Setting): Occurrence {
  const app = run.app!;
  app.requireCallable(parseCalls(fill(1, 1))[0]!);
  return (n, key, done) => {
    const call = parseCalls(fill(n, key))[0]!;
    const instance = call.instance ?? app.living[0] ?? 'A';
    app.call(instance, call, {
      narrated: false,
      done: (outcome) => {
        if (outcome !== undefined && 'error' in outcome)
          app.narrator.log(instance, 'error', `${call.name}: ${outcome.error.text}`);
        done();
      },
    });
  };
}
