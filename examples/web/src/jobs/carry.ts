/** Brings keys and a take from one state of a character to the next. */
import type * as vrrig from "vrrig";
import { decode, TRANSFORM_FLOATS } from "../character.ts";
import type { Posing, Stance, Work } from "../document/work.ts";
import { keysOf, takeStance } from "../posing/stance.ts";
import { ifSuitable, isHumanoid } from "../unsuitable.ts";
import type { Host } from "./host.ts";
import type { Axes } from "./open.ts";
import { track } from "./track.ts";

/** `turn` is how the model was turned, if it was. What the new skeleton cannot take is left out. */
export function carry(host: Host, work: Work, glb: Uint8Array, turn?: Axes): Pick<Work, "posing" | "take"> {
  const { context } = host;
  const { character, posing, take } = work;
  using before = character && decode(context, character.glb);
  using after = decode(context, glb);
  using from = before?.skeleton();
  using to = after.skeleton();
  return {
    posing: posing && from && to ? ifSuitable(() => carryPosing(context, posing, from, to, turn)) : undefined,
    take: take && { ...take, solution: ifSuitable(() => track(host, glb, take, work)) },
  };
}

function carryPosing(context: vrrig.Context, posing: Posing, from: vrrig.Skeleton, to: vrrig.Skeleton, turn?: Axes) {
  if (!areKin(from, to)) return undefined;
  const keys = readKeys(context, posing, from);
  const stances = carryStances(context, [posing.stance, ...keys.map(({ stance }) => stance)], from, to, turn);
  const [stance, ...keyStances] = stances;
  if (!stance) return undefined;

  using poser = context.poserCreate(to);
  using timeline = context.timelineCreate(poser);
  keys.forEach(({ slot, time }, key) => {
    takeStance(poser, keyStances[key] ?? stance);
    timeline.add(slot, time, null);
  });
  return { keys: timeline.encode(), stance };
}

/** The library matches joints by name and by humanoid bone. Where most have no match, a pose would mean nothing. */
function areKin(from: vrrig.Skeleton, to: vrrig.Skeleton): boolean {
  const names = Array.from({ length: from.jointCount() }, (_, joint) => from.jointName(joint));
  return (
    (isHumanoid(from) && isHumanoid(to)) || 2 * names.filter((name) => to.findJoint(name) >= 0).length >= names.length
  );
}

function readKeys(context: vrrig.Context, { keys }: Posing, skeleton: vrrig.Skeleton) {
  using poser = context.poserCreate(skeleton);
  using timeline = context.timelineDecode(keys, keys.length, poser);
  return keysOf(timeline, poser, skeleton.jointCount());
}

/** A model carries its animations to a new rig, so the poses travel as the frames of one. Gives none if it will not. */
function carryStances(context: vrrig.Context, all: Stance[], from: vrrig.Skeleton, to: vrrig.Skeleton, turn?: Axes) {
  const jointCount = from.jointCount();
  const poses = new Float32Array(all.length * jointCount * TRANSFORM_FLOATS);
  all.forEach(({ pose }, frame) => poses.set(pose, frame * pose.length));
  using clip = context.clipCreate({ jointCount, frameCount: all.length, times: [...all.keys()], poses });
  using model = context.modelCreate(null);
  model.setRig(from, null, null);
  model.addClip(clip, null);
  if (turn) model.turn(turn.up, turn.forward);
  model.setRig(to, null, null);
  if (model.clipCount() === 0) return [];

  using carried = model.extractClip(0);
  return all.map(({ pins }, frame) => {
    const pose = new Float32Array(to.jointCount() * TRANSFORM_FLOATS);
    carried.sample(frame, pose, to.jointCount());
    return { pose, pins };
  });
}
