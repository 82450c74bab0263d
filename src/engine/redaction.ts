import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';

const SECRET_SETTING = /^(requirepass|masterauth|masteruser|tls-(client-)?key-file-pass)$/i;

/** A command as logs may show it, without user names and passwords. */
export function redacted({ name }: Command, args: readonly Bytes[]): Bytes[] {
  const shown = args.slice();
  const hide = (from: number, count = args.length): unknown => shown.fill('(redacted)', from, from + count);
  if (name === 'auth') hide(1);
  else if (name === 'acl|setuser' || name === 'acl|getuser' || name === 'acl|deluser') hide(2);
  else if (name === 'config|set') {
    for (let at = 2; at < args.length; at += 2) if (SECRET_SETTING.test(args[at]!)) hide(at + 1, 1);
  } else if (name === 'hello' || name === 'migrate') {
    for (let at = name === 'hello' ? 2 : 6; at < args.length; at++) {
      if (/^auth2?$/i.test(shown[at]!)) hide(at + 1, name === 'migrate' && shown[at]!.length === 4 ? 1 : 2);
    }
  }
  return shown;
}
