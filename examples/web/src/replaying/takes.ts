/** The edits that give the character a take. Each is one step to undo. */
import type { Take, Work } from "../document/work.ts";
import { frameOf } from "../recording.ts";
import type { Studio } from "../studio.ts";

/** A file of one frame is the player's T-pose. */
export async function openRecording(studio: Studio, name: string, csv: Uint8Array): Promise<void> {
  using recording = studio.context.recordingDecode(csv, csv.length);
  if (recording.frameCount() > 1) return startTake(studio, name, { csv });
  await calibrate(studio, `calibrate by ${name}`, { name, trackers: frameOf(recording, 0) });
  if (!isRecorded(studio.work.take)) studio.notices.done("That T-pose will calibrate the next recording.");
}

export function openMotion(studio: Studio, name: string, motion: Uint8Array): Promise<void> {
  return startTake(studio, name, { motion });
}

export function startTake(studio: Studio, name: string, source: Take["source"]): Promise<void> {
  return solve(studio, `replay ${name}`, { take: { name, source, resizes: studio.work.take?.resizes ?? false } });
}

export function calibrate(studio: Studio, label: string, calibration: Work["calibration"]): Promise<void> {
  return solve(studio, label, { calibration }, isRecorded(studio.work.take));
}

export function strapOn(studio: Studio, trackerCount: number): Promise<void> {
  return solve(studio, `wear ${trackerCount} trackers`, { trackerCount }, !isRecorded(studio.work.take));
}

/** True if its trackers are real ones. */
export function isRecorded(take: Take | undefined): boolean {
  return typeof take?.source === "object" && "csv" in take.source;
}

/** `matters` is false for a change that leaves the take's motion as it is. */
async function solve(studio: Studio, label: string, change: Partial<Work>, matters = true): Promise<void> {
  const work = { ...studio.work, ...change };
  let { take } = work;
  if (take && matters)
    take = {
      ...take,
      solution: await studio.runner.run("Solving the body", "track", studio.character.glb, take, work),
    };
  studio.observer?.goTo("Replay");
  studio.edit(label, { ...change, take });
}
