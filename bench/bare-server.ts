// The ceiling for any Redis written for Node: a parser and a Map, which answers SET and GET and checks nothing.
import { createServer } from 'node:net';

const data = new Map<string, string>();

/** The arguments of the command at `start`, and where it ends; `undefined` if it has not all come. */
function parse(text: string, start: number): { args: string[]; end: number } | undefined {
  let lineEnd = text.indexOf('\r', start);
  if (lineEnd < 0) return undefined;
  const args: string[] = [];
  let end = lineEnd + 2;
  for (let left = Number(text.slice(start + 1, lineEnd)); left > 0; left--) {
    lineEnd = text.indexOf('\r', end);
    if (lineEnd < 0) return undefined;
    end = lineEnd + 4 + Number(text.slice(end + 1, lineEnd));
    args.push(text.slice(lineEnd + 2, end - 2));
  }
  return end <= text.length ? { args, end } : undefined;
}

function answer([name, key, value]: string[]): string {
  if (name === 'SET') {
    data.set(key!, value!);
    return '+OK\r\n';
  }
  if (name !== 'GET') return '-ERR unknown command\r\n';
  const found = data.get(key!);
  return found === undefined ? '$-1\r\n' : `$${found.length}\r\n${found}\r\n`;
}

createServer({ noDelay: true }, (socket) => {
  let text = '';
  socket.on('error', () => socket.destroy());
  socket.on('data', (chunk) => {
    text += chunk.toString('latin1');
    let replies = '';
    let at = 0;
    for (let command = parse(text, at); command !== undefined; command = parse(text, at)) {
      replies += answer(command.args);
      at = command.end;
    }
    text = text.slice(at);
    setImmediate(() => socket.write(replies, 'latin1'));
  });
}).listen(Number(process.argv[2]), '127.0.0.1');
