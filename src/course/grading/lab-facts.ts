import type { Localized } from '../../lab/language.ts';
import type { Run } from '../../lab/run.ts';
import { readMetric } from '../../lab/views/facts.ts';
import type { LabCondition, MetricCondition } from '../exercise.ts';
import { describe } from './expectation.ts';
import { type Finding, inBoth } from './verdict.ts';

const INCIDENTS = {
  flush: { en: 'FLUSHALL or FLUSHDB', ko: 'FLUSHALL 또는 FLUSHDB' },
  restart: { en: 'a restart of the server', ko: '서버 재시작' },
};

export async function examineLab(run: Run, condition: LabCondition): Promise<Finding> {
  if ('metric' in condition) return examineMetric(run, condition);
  if ('running' in condition) {
    const name = condition.running;
    const holds = run.traffic?.running.some((each) => each.name === name) ?? false;
    const expected = { en: `traffic ${name} is running`, ko: `${name} 트래픽 실행 중` };
    const stopped = { en: `traffic ${name} is not running`, ko: `${name} 트래픽이 실행 중이 아님` };
    return { holds, expected, found: holds ? expected : stopped };
  }
  if ('happened' in condition) {
    const expected = INCIDENTS[condition.happened];
    const holds = run.history!.incidents.has(condition.happened);
    return { holds, expected, found: holds ? expected : { en: 'none', ko: '없음' } };
  }
  return {
    holds: run.answer === condition.answer,
    expected: { en: 'the true cause, named with :answer', ko: ':answer로 답한 실제 원인' },
    found: run.answer === undefined ? { en: 'no answer yet', ko: '아직 답하지 않았습니다' } : inBoth(run.answer),
  };
}

async function examineMetric(run: Run, condition: MetricCondition): Promise<Finding> {
  const { metric, of, lastMs, code, port, between } = condition;
  const value = await readMetric(run, condition);
  const name = [code, metric, port].filter((part) => part !== undefined).join(' ');
  const about = ({ en, ko }: Localized): Localized => ({
    en: `${name} of traffic ${of}${lastMs === undefined ? '' : ` over the last ${lastMs / 1000} s`}: ${en}`,
    ko: `${of} 트래픽의 ${lastMs === undefined ? '' : `최근 ${lastMs / 1000}초 `}${name}: ${ko}`,
  });
  const unmeasured = {
    en: 'not measured yet; let it run for its full time',
    ko: '아직 측정값이 없습니다. 필요한 시간만큼 실행하세요',
  };
  return {
    holds: value !== undefined && value >= between[0] && value <= between[1],
    expected: about(describe({ between })),
    found: about(value === undefined ? unmeasured : inBoth(String(Number(value.toFixed(4))))),
  };
}
