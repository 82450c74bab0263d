import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { syntaxError } from '../errors.ts';

/** Walks the optional arguments at the end of a command. */
export class Options {
  private readonly args: readonly Bytes[];
  /** The index of the next argument. */
  at: number;

  constructor(args: readonly Bytes[], start: number) {
    this.args = args;
    this.at = start;
  }

  get remaining(): number {
    return this.args.length - this.at;
  }

  /** The next argument. Its absence is a syntax error. */
  value(): Bytes {
    const value = this.args[this.at++];
    if (value === undefined) throw syntaxError();
    return value;
  }

  /** The next argument, in lower case. */
  keyword(): string {
    return asciiLower(this.value());
  }

  /** Takes the next argument if it is this lower-case keyword, in any letter case. */
  accept(keyword: string): boolean {
    const matches = this.remaining > 0 && asciiLower(this.args[this.at]!) === keyword;
    if (matches) this.at++;
    return matches;
  }

  /** Any argument left over is a syntax error. */
  end(): void {
    if (this.remaining > 0) throw syntaxError();
  }
}
