import * as vrrig from "vrrig";
import { decode, type Vector } from "../character.ts";
import { ifSuitable } from "../unsuitable.ts";
import type { Host } from "./host.ts";

/** A character's own directions, in its file. */
export interface Axes {
  up: Vector;
  forward: Vector;
}

export interface NamedBytes {
  name: string;
  data: Uint8Array;
}

/** Gives no `glb` for a file that holds motion alone. `others` came with it. */
export function open({ context, progress }: Host, file: NamedBytes, others: NamedBytes[]) {
  const files = [file, ...others].map((each) => ({ ...each, length: each.data.length }));
  using model = context.modelDecode(file.data, file.data.length, { progress, files, fileCount: files.length });
  using mesh = model.mesh();
  const [warnings, animationCount] = [model.warnings() ?? "", model.clipCount()];
  if (!mesh && animationCount === 0)
    throw new vrrig.VrrigError(vrrig.ERROR_UNSUITABLE, "the file has a skeleton, but no mesh and no motion");
  return { warnings, animationCount, ...(mesh && { glb: model.encode(), axes: findAxes(context, model, mesh) }) };
}

export function turn({ context }: Host, glb: Uint8Array, { up, forward }: Axes) {
  using model = decode(context, glb);
  model.turn(up, forward);
  return model.encode();
}

export function axesOf(source: vrrig.Model | vrrig.Rig): Axes {
  const [up, forward] = [new Float32Array(3), new Float32Array(3)];
  source.getAxes(up, forward);
  return { up: [...up] as Vector, forward: [...forward] as Vector };
}

/** Those that the format fixes, or else those that the rigger is sure of. */
function findAxes(context: vrrig.Context, model: vrrig.Model, mesh: vrrig.Mesh): Axes | undefined {
  const fixed = axesOf(model);
  if (fixed.up.some(Boolean)) return fixed;
  const suggested = new Uint32Array(1);
  ifSuitable(() => context.templateSuggest(mesh, null, suggested));
  if (suggested[0] === vrrig.TEMPLATE_NONE) return undefined;
  const flags = vrrig.RIG_NO_WEIGHTS | vrrig.RIG_NO_FINGERS | vrrig.RIG_NO_EYES;
  using found = ifSuitable(() => context.rigCreate(mesh, { templateKind: suggested[0], flags }));
  return found && found.confidence() >= vrrig.DOUBTFUL ? axesOf(found) : undefined;
}
