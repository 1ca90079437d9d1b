import * as vrrig from "vrrig";
import { animationsOf, type Character, decode, removeSprings } from "../character.ts";
import { type Posing, SLOTS, type Work } from "../document/work.ts";
import { keysOf, stanceOf } from "../posing/stance.ts";
import type { Host } from "./host.ts";

export const FRAME_RATE = 30;

/** Poses whose numbers differ by less are the same but for rounding. */
const SAME_POSE = 1e-4;

export interface VrmOptions {
  title: string;
  author: string;
  /** Metres. */
  height: number;
  swings: boolean;
}

/** The character with every animation that was made for it, as GLB or else as VRM. */
export function save(
  { context, progress }: Host,
  character: Character,
  { posing, take }: Partial<Work>,
  vrm?: VrmOptions,
) {
  using model = decode(context, character.glb);
  using skeleton = model.skeleton();
  using springs = skeleton && model.extractSprings();
  const add = (wish: string, made: vrrig.Clip): void => {
    using clip = made;
    model.addClip(clip, unusedName(wish, animationsOf(model)));
    // What plays a GLB runs no springs.
    if (!vrm && springs?.count()) model.bakeSprings(model.clipCount() - 1);
  };
  if (skeleton && posing) for (const [name, clip] of clipsOf(context, skeleton, posing)) add(name, clip);
  if (take?.solution) add(take.name.replace(/\.[^.]*$/, ""), context.clipCreate(take.solution.clip));
  if (take?.solution && take.resizes && !vrm) model.scale(take.solution.scale);

  const bytes = vrm ? encodeVrm({ context, progress }, model, vrm) : model.encode();
  return { bytes, animations: animationsOf(model), warnings: model.warnings() ?? "" };
}

function* clipsOf(context: vrrig.Context, skeleton: vrrig.Skeleton, posing: Posing): Generator<[string, vrrig.Clip]> {
  using poser = context.poserCreate(skeleton);
  using timeline = context.timelineDecode(posing.keys, posing.keys.length, poser);
  for (const [slot, letter] of SLOTS.entries())
    if (timeline.keyCount(slot) > 0) yield [`Animation ${letter}`, timeline.bake(slot, FRAME_RATE)];

  // The pose in progress is an animation of one frame, unless the file holds it already.
  const jointCount = skeleton.jointCount();
  const { pose } = posing.stance;
  const held = [stanceOf(poser, jointCount), ...keysOf(timeline, poser, jointCount).map(({ stance }) => stance)];
  if (!held.some((other) => other.pose.every((value, i) => Math.abs(value - (pose[i] ?? 0)) < SAME_POSE)))
    yield ["Pose", context.clipCreate({ jointCount, frameCount: 1, times: [0], poses: pose })];
}

function unusedName(wish: string, taken: string[]): string {
  let name = wish;
  for (let number = 2; taken.includes(name); number++) name = `${wish} (${number})`;
  return name;
}

function encodeVrm({ context, progress }: Host, model: vrrig.Model, { title, author, height, swings }: VrmOptions) {
  if (!swings) removeSprings(context, model);
  model.prepare({ height });
  const flags = swings ? 0 : vrrig.SAVE_NO_SECONDARY;
  return model.encode({ format: vrrig.FORMAT_VRM, title: title || null, author: author || null, flags, progress });
}
