import type * as vrrig from "vrrig";
import { decode, MANNEQUIN, TRANSFORM_FLOATS } from "../character.ts";
import type { Solution, Take, Work } from "../document/work.ts";
import { frameOf } from "../recording.ts";
import type { Host } from "./host.ts";

export function track(host: Host, glb: Uint8Array, take: Take, { calibration, trackerCount }: Work): Solution {
  const { context, progress } = host;
  using model = decode(context, glb);
  using skeleton = model.skeleton();
  using solver = context.solverCreate(skeleton);
  const made = record(host, take, trackerCount);
  using recording = made[0];
  using ownTPose = made[1];
  const trackers = ownTPose ? frameOf(ownTPose, 0) : calibration?.trackers;
  if (trackers) solver.calibrate({ trackers });
  using clip = solver.track(recording, { progress });
  const { scale, eyeHeight } = solver.getStatus();
  return { csv: context.recordingEncode(recording), clip: describe(clip), scale, eyeHeight };
}

function describe(clip: vrrig.Clip): Solution["clip"] {
  const [frameCount, jointCount] = [clip.frameCount(), clip.jointCount()];
  const times = new Float64Array(frameCount);
  const poses = new Float32Array(frameCount * jointCount * TRANSFORM_FLOATS);
  clip.getTimes(times, frameCount);
  clip.getPoses(poses, frameCount);
  return { frameCount, jointCount, times, poses };
}

/** Trackers that are simulated come with their T-pose. */
function record(
  { context, progress }: Host,
  { source }: Take,
  trackerCount: number,
): [vrrig.Recording, vrrig.Recording?] {
  const roles = 2 ** trackerCount - 1;
  if (source === "sample") {
    const [truth, ...recordings] = context.mannequinPerform(MANNEQUIN, { roles });
    truth.destroy();
    return recordings;
  }
  if ("csv" in source) return [context.recordingDecode(source.csv, source.csv.length)];
  using performer = decode(context, source.motion);
  using skeleton = performer.skeleton();
  using clip = performer.extractClip(0);
  return context.clipSimulate(skeleton, clip, { roles, progress });
}
