const EPOCH_MS = 250;
const DECAY_EPOCHS = 10_000 / EPOCH_MS;

/**
 * Pages that the allocator has emptied and still holds. It hands them back to the operating system over ten seconds,
 * along an S-curve, unless they are used again first. That is worked out when somebody asks, so it needs no timer.
 */
export class IdlePages {
  private bytes = 0;
  private epoch = 0;
  private bytesAtEpochStart = 0;
  /** How much each recent epoch added. */
  private additions: { readonly epoch: number; readonly bytes: number }[] = [];

  bytesAt(nowMs: number): number {
    const epoch = Math.floor(nowMs / EPOCH_MS);
    if (this.bytes === 0 || epoch === this.epoch) return this.bytes;
    let kept = this.addedBytes * keptShare(epoch - this.epoch);
    for (const addition of this.additions) kept += addition.bytes * keptShare(epoch - addition.epoch);
    return Math.min(this.bytes, Math.floor(kept));
  }

  /** Pages were emptied, or with a negative amount, put to use. */
  add(bytes: number, nowMs: number): void {
    const epoch = Math.floor(nowMs / EPOCH_MS);
    if (epoch !== this.epoch) {
      const remaining = this.bytesAt(nowMs);
      this.additions.push({ epoch: this.epoch, bytes: this.addedBytes });
      this.additions = this.additions.filter((addition) => epoch - addition.epoch < DECAY_EPOCHS);
      this.epoch = epoch;
      this.bytes = this.bytesAtEpochStart = remaining;
    }
    this.bytes = Math.max(this.bytes + bytes, 0);
  }

  purge(): void {
    this.bytes = this.bytesAtEpochStart = 0;
    this.additions = [];
  }

  private get addedBytes(): number {
    return Math.max(this.bytes - this.bytesAtEpochStart, 0);
  }
}

function keptShare(ageEpochs: number): number {
  const left = Math.max(1 - ageEpochs / DECAY_EPOCHS, 0);
  return left * left * left * (left * (left * 6 - 15) + 10);
}
