/** The long calls. They run in a worker with a library of its own, so models come and go as bytes. */
import * as vrrig from "vrrig";
import { decode, TRANSFORM_FLOATS, type Verdict } from "../character.ts";

interface Host {
  context: vrrig.Context;
  progress: vrrig.Progress;
}

export interface JointMove {
  joint: number;
  position: number[];
}

function open({ context, progress }: Host, file: Uint8Array) {
  using model = context.modelDecode(file, file.length, { progress });
  using mesh = model.mesh();
  if (!mesh) throw new vrrig.VrrigError(vrrig.ERROR_UNSUITABLE, "the file has a skeleton but no mesh");
  return { glb: model.encode(), warnings: model.warnings() };
}

function rig({ context, progress }: Host, glb: Uint8Array, options: Partial<vrrig.RigDesc>) {
  using model = decode(context, glb);
  using found = model.rig({ ...options, progress });
  using skeleton = found.skeleton();

  const verdict: Verdict = { confidence: found.confidence(), doubt: found.doubt(), doubtfulJoints: [] };
  for (let joint = 0; skeleton && joint < skeleton.jointCount(); joint++) {
    const doubtful = skeleton.jointDeforms(joint) && found.jointConfidence(joint) < vrrig.DOUBTFUL;
    if (doubtful) verdict.doubtfulJoints.push(skeleton.jointName(joint) ?? "");
  }
  return { glb: model.encode(), verdict };
}

function bind({ context, progress }: Host, glb: Uint8Array, method: number, move?: JointMove) {
  using model = decode(context, glb);
  using mesh = model.mesh();
  using before = model.skeleton();
  using editor = context.editorCreate(before);
  if (move) editor.move(move.joint, move.position, 0);
  using skeleton = editor.skeleton();
  const bound = context.weightsBind(mesh, skeleton, { method, progress });
  using weights = bound[0];
  bound[1].destroy();
  model.applyEditor(editor, weights);
  return model.encode();
}

/** `tPose` is the frame to calibrate by. */
function track({ context, progress }: Host, glb: Uint8Array, csv: Uint8Array, tPose?: vrrig.Tracker[]) {
  using model = decode(context, glb);
  using skeleton = model.skeleton();
  using recording = context.recordingDecode(csv, csv.length);
  using solver = context.solverCreate(skeleton);
  if (tPose) solver.calibrate({ trackers: tPose });
  using clip = solver.track(recording, { progress });

  const [frameCount, jointCount] = [clip.frameCount(), clip.jointCount()];
  const times = new Float64Array(frameCount);
  const poses = new Float32Array(frameCount * jointCount * TRANSFORM_FLOATS);
  clip.getTimes(times, frameCount);
  clip.getPoses(poses, frameCount);
  const { scale, eyeHeight } = solver.getStatus();
  return { clip: { frameCount, jointCount, times, poses }, scale, eyeHeight };
}

export const JOBS = { open, rig, bind, track };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [Host, ...infer Rest] ? Rest : never;
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface Request {
  code: WebAssembly.Module;
  name: JobName;
  input: unknown[];
}

export type Reply =
  { stage: string; fraction: number } | { output: unknown } | { message: string; code: number | null };
