import type { Exercise } from './exercise.ts';

/** The seeds that an exercise has details for, its own first. Only a drill has more than one. */
export function seedsOf(exercise: Exercise): number[] {
  return variantsOf(exercise).map(({ scenario }) => scenario.seed);
}

/** The exercise with the details of that seed. Any whole number picks one of its variants. */
export function withSeed<E extends Exercise>(exercise: E, seed: number): E {
  const variants = variantsOf(exercise);
  return variants.at((seed - exercise.scenario.seed) % variants.length) as E;
}

const variantsOf = (exercise: Exercise): Exercise[] => [
  exercise,
  ...(('variants' in exercise && exercise.variants) || []),
];
