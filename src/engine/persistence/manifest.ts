import type { Disk } from '../../world/disk.ts';
import type { Server } from '../server.ts';
import type { Settings } from '../settings.ts';

/** The files of an AOF, by their numbers: a snapshot as its base, and the commands since in incremental files. */
export class Manifest {
  /** 0 while there is none. */
  base = 0;
  increments: number[] = [];
  private readonly disk: Disk;
  private readonly settings: Settings;

  constructor({ process, settings }: Server) {
    this.disk = process.disk;
    this.settings = settings;
    for (const [, number, type] of (this.disk.read(this.ownPath) ?? '').matchAll(/ seq (\d+) type (\w)\n/g)) {
      if (type === 'b') this.base = Number(number);
      else this.increments.push(Number(number));
    }
  }

  get baseName(): string {
    return `${this.settings.appendfilename}.${this.base}.base.rdb`;
  }

  get incrementNames(): string[] {
    return this.increments.map((number) => `${this.settings.appendfilename}.${number}.incr.aof`);
  }

  get names(): string[] {
    return this.base === 0 ? this.incrementNames : [this.baseName, ...this.incrementNames];
  }

  get bytes(): number {
    return this.names.reduce((bytes, name) => bytes + this.disk.sizeOf(this.pathOf(name)), 0);
  }

  private get ownPath(): string {
    return this.pathOf(`${this.settings.appendfilename}.manifest`);
  }

  pathOf(name: string): string {
    return `${this.settings.dir}/${this.settings.appenddirname}/${name}`;
  }

  /** Gives the new file's name. */
  addIncrement(): string {
    this.increments.push((this.increments.at(-1) ?? 0) + 1);
    return this.incrementNames.at(-1)!;
  }

  store(): void {
    const lines = this.incrementNames.map((name, at) => `file ${name} seq ${this.increments[at]} type i\n`);
    this.disk.replace(this.ownPath, `file ${this.baseName} seq ${this.base} type b\n${lines.join('')}`);
  }
}
