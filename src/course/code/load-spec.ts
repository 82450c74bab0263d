import type { CodeExercise } from '../exercise.ts';
import type { Spec } from './spec.ts';

/** A spec is the course author's code, and is trusted as the site itself is. The learner's code never runs this way. */
export function loadSpec({ id, spec: code }: CodeExercise): Spec {
  const exports: { spec?: Spec } = {};
  new Function('exports', code)(exports);
  if (exports.spec === undefined) throw new Error(`The spec.ts of "${id}" must export a constant named spec`);
  return exports.spec;
}
