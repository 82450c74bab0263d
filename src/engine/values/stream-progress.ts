import type { Int64 } from '../syntax/integers.ts';
import { nextCount, type StreamValue } from './stream.ts';
import type { ConsumerGroup } from './stream-group.ts';
import { compareIds, isMinId, type StreamId, wrappingDifference } from './stream-id.ts';

// A stream counts the entries ever added, and a group those it has read, so that lag is one subtraction.
// A deletion from the middle makes the group's count unknown until it catches up.

/** How many entries wait for the group, where that can be known without counting them. */
export function lagOf(stream: StreamValue, group: ConsumerGroup): Int64 | undefined {
  const { lastDeliveredId } = group;
  if (stream.entriesAdded === 0 || stream.size === 0) return 0;
  if (compareIds(lastDeliveredId, stream.firstId) < 0 && !hasGaps(stream)) return stream.size;
  const read = trustedEntriesRead(stream, group) ?? entriesUpTo(stream, lastDeliveredId);
  return read === undefined ? undefined : wrappingDifference(stream.entriesAdded, read);
}

/** Moves the group on to the next entry. */
export function advanceGroup(stream: StreamValue, group: ConsumerGroup, next: StreamId): void {
  const missedNothing = compareIds(group.lastDeliveredId, stream.firstId) >= 0;
  const read = missedNothing ? trustedEntriesRead(stream, group) : undefined;
  group.entriesRead = read === undefined ? entriesUpTo(stream, next) : nextCount(read);
  group.lastDeliveredId = { ms: next.ms, seq: next.seq };
}

/** How many of the entries ever added come up to `id`. That is known only at the stream's two ends. */
export function entriesUpTo(stream: StreamValue, id: StreamId): Int64 | undefined {
  const { entriesAdded, size } = stream;
  const againstLast = compareIds(id, stream.lastId);
  if (entriesAdded === 0 || (size === 0 && againstLast <= 0)) return entriesAdded;
  if (!isMinId(id) && compareIds(id, stream.maxDeletedId) < 0) return undefined;
  if (againstLast >= 0) return againstLast === 0 ? entriesAdded : undefined;
  const againstFirst = compareIds(id, stream.firstId);
  if (againstFirst > 0 || hasGaps(stream)) return undefined;
  return wrappingDifference(entriesAdded, againstFirst === 0 ? size - 1 : size);
}

function trustedEntriesRead({ maxDeletedId }: StreamValue, group: ConsumerGroup): Int64 | undefined {
  const deletionAhead = !isMinId(maxDeletedId) && compareIds(maxDeletedId, group.lastDeliveredId) >= 0;
  return deletionAhead ? undefined : group.entriesRead;
}

function hasGaps(stream: StreamValue): boolean {
  return compareIds(stream.maxDeletedId, stream.firstId) >= 0;
}
