import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts a command that serves something, and waits until it has printed its port. */
export async function startServing(bin: string, args: readonly string[], cwd: string) {
  const child = spawn(process.execPath, [bin, ...args, '--port', '0'], { cwd });
  const exited = once(child, 'exit');
  let output = '';
  const port = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        const printed = /(?:localhost|127\.0\.0\.1):(\d+)/.exec(output)?.[1];
        if (printed) resolve(printed);
      });
    child.once('close', () => reject(new Error(`keydojo ${args.join(' ')} ended: ${output}`)));
  });
  return {
    port,
    url: `http://127.0.0.1:${port}/`,
    output: () => output,
    async stop() {
      child.kill();
      await exited;
    },
  };
}
