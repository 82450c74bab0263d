import type { ChronicleEvent } from './chronicle.ts';

// A record, so that the compiler notices a kind that is missing.
const KINDS: Readonly<Record<ChronicleEvent['kind'], true>> = {
  started: true,
  killed: true,
  exited: true,
  frozen: true,
  thawed: true,
  'link-up': true,
  'link-down': true,
  'full-sync': true,
  'partial-sync': true,
  'became-master': true,
  'became-replica': true,
  suspected: true,
  'agreed-down': true,
  recovered: true,
  discovered: true,
  'election-began': true,
  voted: true,
  elected: true,
  'election-failed': true,
  'replica-chosen': true,
  'master-switched': true,
  'slots-changed': true,
  'cluster-down': true,
  'cluster-ok': true,
  step: true,
};

export const EVENT_KINDS = Object.keys(KINDS) as ChronicleEvent['kind'][];
