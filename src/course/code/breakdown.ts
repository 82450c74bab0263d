export { type Breakdown, explainBreakdown, MAX_STEPS_PER_CALL } from '../../lab/apps/breakdown.ts';
