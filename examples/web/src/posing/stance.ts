import { HANDLE_END, type PoseHandle, type Poser, type Timeline } from "vrrig";
import { TRANSFORM_FLOATS } from "../character.ts";
import { SLOTS, type Stance } from "../document/work.ts";

export function handlesOf(poser: Poser): PoseHandle[] {
  const handles = new Array<PoseHandle>(poser.handleCount());
  poser.getHandles(handles, handles.length);
  return handles;
}

export function stanceOf(poser: Poser, jointCount: number): Stance {
  const pose = new Float32Array(jointCount * TRANSFORM_FLOATS);
  poser.getPose(pose, jointCount);
  return { pose, pins: handlesOf(poser).flatMap(({ pinned }, handle) => (pinned && poser.handleName(handle)) || []) };
}

/** Every key of a timeline. It leaves the timeline's poser at the last. */
export function keysOf(timeline: Timeline, poser: Poser, jointCount: number) {
  return SLOTS.flatMap((_, slot) =>
    Array.from({ length: timeline.keyCount(slot) }, (_, key) => {
      timeline.recall(slot, key);
      return { slot, time: timeline.keyTime(slot, key), stance: stanceOf(poser, jointCount) };
    }),
  );
}

export function takeStance(poser: Poser, { pose, pins }: Stance): void {
  poser.setPose(pose, pose.length / TRANSFORM_FLOATS);
  handlesOf(poser).forEach(({ kind, pinned }, handle) => {
    const wanted = Number(pins.includes(poser.handleName(handle) ?? ""));
    if (kind === HANDLE_END && pinned !== wanted) poser.pin(handle, wanted);
  });
}
