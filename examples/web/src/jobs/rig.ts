import * as vrrig from "vrrig";
import { decode, removeSprings, type Verdict } from "../character.ts";
import { ifSuitable } from "../unsuitable.ts";
import type { Host } from "./host.ts";
import { axesOf } from "./open.ts";

export interface JointMove {
  joint: number;
  position: number[];
}

/** With `swings`, an upright humanoid gets joints and springs for what hangs from it. */
export function rig({ context, progress }: Host, glb: Uint8Array, options: Partial<vrrig.RigDesc>, swings: boolean) {
  using model = decode(context, glb);
  // The old chains would stay, with no weight.
  removeSprings(context, model);
  using found = model.rig({ ...options, progress }, { flags: vrrig.PREPARE_NO_SECONDARY });
  using skeleton = found.skeleton();
  if (swings) ifSuitable(() => model.prepare({ flags: vrrig.PREPARE_SECONDARY }));

  const verdict: Verdict = { confidence: found.confidence(), doubt: found.doubt(), doubtfulJoints: [] };
  for (let joint = 0; skeleton && joint < skeleton.jointCount(); joint++) {
    const doubtful = skeleton.jointDeforms(joint) && found.jointConfidence(joint) < vrrig.DOUBTFUL;
    if (doubtful) verdict.doubtfulJoints.push(skeleton.jointName(joint) ?? "");
  }
  return { ...finish(model), verdict, forward: axesOf(found).forward };
}

/** The template that suits the mesh best. */
export function suggest({ context }: Host, glb: Uint8Array) {
  using model = decode(context, glb);
  using mesh = model.mesh();
  const template = new Uint32Array(1);
  context.templateSuggest(mesh, null, template);
  return template[0] ?? vrrig.TEMPLATE_NONE;
}

export function bind({ context, progress }: Host, glb: Uint8Array, method: number, move?: JointMove) {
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
  return finish(model);
}

/** Gives nothing if nothing hangs. */
export function addSprings({ context, progress }: Host, glb: Uint8Array) {
  using model = decode(context, glb);
  model.prepare({ flags: vrrig.PREPARE_SECONDARY, progress });
  using springs = model.extractSprings();
  return springs.count() > 0 ? finish(model) : undefined;
}

function finish(model: vrrig.Model) {
  return { glb: model.encode(), warnings: model.warnings() ?? "" };
}
