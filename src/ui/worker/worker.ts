import { expose } from 'comlink';

// One script serves both the lab's worker and the grader's, so the engine is downloaded once.
const hostLab = async () => (await import('./lab-host.ts')).labHost;
const hostGrader = async () => (await import('./grader-host.ts')).graderHost;
const ROLES = { lab: hostLab, grader: hostGrader };

export type Roles = { readonly [R in keyof typeof ROLES]: Awaited<ReturnType<(typeof ROLES)[R]>> };
export type Dispatch = typeof dispatch;

async function dispatch(role: keyof Roles, method: string, args: readonly unknown[]): Promise<unknown> {
  const host = await ROLES[role]();
  return Reflect.apply(Reflect.get(host, method), host, args);
}

expose(dispatch);
// A worker that only waits for the network keeps sending these. One that is stuck does not.
setInterval(() => postMessage({ pulse: true }), 2000);
