import type { Clip, Context, Model } from "vrrig";

/** One state of the user's model. It never changes, so undoing is going back to an earlier one. */
export interface Character {
  /** Without an extension. */
  readonly name: string;
  readonly glb: Uint8Array<ArrayBuffer>;
  /** Set if the page found the skeleton. */
  readonly verdict?: Verdict | undefined;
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

/** The character with more animations, and at another scale. */
export function animate(context: Context, character: Character, clips: Map<string, Clip>, scale = 1): Character {
  using model = decode(context, character.glb);
  for (const [name, clip] of clips) model.addClip(clip, name);
  if (scale !== 1) model.scale(scale);
  return { name: character.name, glb: model.encode() };
}
