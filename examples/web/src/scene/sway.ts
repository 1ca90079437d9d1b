import type * as vrrig from "vrrig";
import { TRANSFORM_FLOATS } from "../character.ts";

/** Springs are at rest once no number of the pose has changed faster than this a second, for so many seconds. */
const CALM = { rate: 0.01, seconds: 0.3 };

/** Keeps hair and skirts swinging after each change of pose, until they come to rest. */
export class Sway {
  /** With the springs' turns. */
  readonly pose: Float32Array;
  private readonly swinger: vrrig.Swinger;
  private readonly held: Float32Array;
  private readonly last: Float32Array;
  private calmFor = Infinity;

  constructor(context: vrrig.Context, springs: vrrig.Springs, rest: Float32Array) {
    this.swinger = context.swingerCreate(springs);
    [this.pose, this.held, this.last] = [rest.slice(), rest.slice(), rest.slice()];
  }

  hold(pose: Float32Array): void {
    this.held.set(pose);
    this.calmFor = 0;
  }

  /** False, and nothing changes, if all is at rest. */
  advance(placement: vrrig.Transform, seconds: number): boolean {
    if (this.calmFor > CALM.seconds) return false;
    const { pose, last } = this;
    last.set(pose);
    pose.set(this.held);
    this.swinger.step(placement, seconds, pose, pose.length / TRANSFORM_FLOATS);
    const moves = pose.some((value, i) => Math.abs(value - (last[i] ?? 0)) > CALM.rate * seconds);
    this.calmFor = moves ? 0 : this.calmFor + seconds;
    return true;
  }

  stop(): void {
    this.swinger.reset();
    this.calmFor = Infinity;
  }

  destroy(): void {
    this.swinger.destroy();
  }
}
