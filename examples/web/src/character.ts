import type { Context, Model } from "vrrig";

export type Vector = [number, number, number];

/** One state of the user's model. It never changes. */
export interface Character {
  /** Without an extension. */
  readonly name: string;
  readonly glb: Uint8Array<ArrayBuffer>;
  /** The way that it faces, where the library could tell. */
  readonly forward?: Vector | undefined;
  /** Set if the page found the skeleton. */
  readonly verdict?: Verdict | undefined;
  readonly isSketch?: boolean;
}

/** How far to trust an automatic rig. */
export interface Verdict {
  confidence: number;
  doubt: string | null;
  doubtfulJoints: string[];
}

/** A pose is a Float32Array with this many numbers a joint. */
export const TRANSFORM_FLOATS = 10;

export const MANNEQUIN = { armAngle: 0.73, legAngle: 0.04 };

export function decode(context: Context, glb: Uint8Array): Model {
  return context.modelDecode(glb, glb.length);
}

/** The bare mesh, in the A-pose in which most characters come. */
export function createMannequin(context: Context): Character {
  const made = context.mannequinCreate(MANNEQUIN);
  using model = context.modelCreate(made[0]);
  for (const handle of made) handle.destroy();
  return { name: "mannequin", glb: model.encode() };
}

export function removeSprings(context: Context, model: Model): void {
  using skeleton = model.skeleton();
  using springs = skeleton && model.extractSprings();
  if (!springs?.count()) return;
  using none = context.springsCreate(skeleton, {});
  model.setSprings(none);
}

export function animationsOf(model: Model): string[] {
  return Array.from({ length: model.clipCount() }, (_, clip) => model.clipName(clip) || `Unnamed ${clip + 1}`);
}
