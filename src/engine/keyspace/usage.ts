import type { Server } from '../server.ts';

// Each key has 24 bits of usage. Under an LFU policy they are 16 bits of minutes and an 8-bit logarithmic counter;
// otherwise they are the second of the last use.
const SECONDS_MASK = 0xffffff;
const MINUTES_MASK = 0xffff;
const MAX_FREQUENCY = 255;
const NEW_KEY_FREQUENCY = 5;

export function tracksFrequency(server: Server): boolean {
  const policy = server.settings['maxmemory-policy'];
  return policy === 'allkeys-lfu' || policy === 'volatile-lfu';
}

export function usageForIdleSeconds(server: Server, idleSeconds: number): number {
  return (Math.floor(server.nowMs / 1000) - idleSeconds) & SECONDS_MASK;
}

export function usageForFrequency(server: Server, frequency: number): number {
  return (minutes(server) << 8) | frequency;
}

export function newUsage(server: Server): number {
  return tracksFrequency(server) ? usageForFrequency(server, NEW_KEY_FREQUENCY) : usageForIdleSeconds(server, 0);
}

export function touchedUsage(server: Server, usage: number): number {
  if (!tracksFrequency(server)) return usageForIdleSeconds(server, 0);
  const frequency = frequencyOf(server, usage);
  const odds = Math.max(frequency - NEW_KEY_FREQUENCY, 0) * server.settings['lfu-log-factor'] + 1;
  const grows = frequency < MAX_FREQUENCY && server.random.fraction() * odds < 1;
  return usageForFrequency(server, grows ? frequency + 1 : frequency);
}

export function idleSecondsOf(server: Server, usage: number): number {
  return (usageForIdleSeconds(server, 0) - usage) & SECONDS_MASK;
}

export function frequencyOf(server: Server, usage: number): number {
  const decayMinutes = server.settings['lfu-decay-time'];
  const idleMinutes = (minutes(server) - (usage >> 8)) & MINUTES_MASK;
  return Math.max((usage & MAX_FREQUENCY) - (decayMinutes === 0 ? 0 : Math.floor(idleMinutes / decayMinutes)), 0);
}

function minutes(server: Server): number {
  return Math.floor(server.nowMs / 60_000) & MINUTES_MASK;
}
