import Redis from 'ioredis';

const redis = new Redis();

const subscriber = redis.duplicate();
subscriber.on('message', (_channel, line) => redis.rpush('screen:bob', line));
subscriber.on('ready', () => redis.incr('connections:bob'));
const subscribed = subscriber.subscribe('to:bob');

export async function joined(): Promise<void> {
  await subscribed;
}
