import { testLessons } from './lesson-tests.ts';

testLessons(0);
