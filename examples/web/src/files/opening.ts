/** What becomes of files that are dropped or chosen. */
import { Bone } from "lucide";
import { ERROR_FILE, ERROR_UNSUPPORTED, VrrigError } from "vrrig";
import { createMannequin } from "../character.ts";
import type { Axes } from "../jobs/open.ts";
import { openMotion, openRecording } from "../replaying/takes.ts";
import type { Studio } from "../studio.ts";
import { isHumanoid } from "../unsuitable.ts";

const MODEL = /\.(glb|gltf|vrm|obj|stl|ply)$/i;
const MOTION = /\.(csv|bvh)$/i;
/** What a model names. */
const COMPANION = /\.(bin|mtl|png|jpe?g|webp|tga|bmp|ktx2)$/i;
/** What the command reads through Assimp, which the page lacks. */
const FOREIGN = /\.(fbx|dae)$/i;

/** A character whose up has less of +Y than this lies down: more than 45 degrees from upright. */
const UPRIGHT_ENOUGH = Math.SQRT1_2;

/** Opens one model, with the files that it names, and then any motion. */
export async function openFiles(studio: Studio, files: File[]): Promise<void> {
  if (studio.runner.busy) return;
  const rest = files.filter(({ name }) => !MOTION.test(name));
  const [main, ...passedOver] = rest.filter(({ name }) => MODEL.test(name));
  const model = main ?? rest.find(({ name }) => FOREIGN.test(name)) ?? rest.find(({ name }) => !COMPANION.test(name));
  if (model) await openModel(studio, model, rest, passedOver);
  else if (rest[0]) refuse(`${baseName(rest[0])} belongs to a model. Drop it together with its OBJ or glTF file`);

  for (const file of files.filter(({ name }) => MOTION.test(name))) {
    const open = /\.csv$/i.test(file.name) ? openRecording : openMotion;
    if (canReplay(studio, file)) await open(studio, baseName(file), await bytesOf(file));
  }
}

export async function takeMannequin(studio: Studio): Promise<void> {
  const replaced = await studio.replace("take the mannequin", createMannequin(studio.context));
  if (replaced) studio.notices.tell([replaced], studio.undoOffer);
}

/** One step to undo. Gives what was lost. */
export async function turnCharacter(studio: Studio, label: string, axes: Axes): Promise<string> {
  const glb = await studio.runner.run("Turning", "turn", studio.character.glb, axes);
  return studio.revise(label, { ...studio.character, glb, forward: undefined }, axes);
}

async function openModel(studio: Studio, file: File, all: File[], passedOver: File[]): Promise<void> {
  const name = baseName(file);
  if (FOREIGN.test(name)) {
    const format = name.slice(-3).toUpperCase();
    refuse(
      `this page cannot read ${format}. Export GLB from the program that made ${name}, or from Blender, which is free`,
    );
  }
  const bytes = await bytesOf(file);
  const folder = file.name.slice(0, -name.length);
  const companions = all
    .filter((other) => COMPANION.test(other.name))
    .map(async (other) => ({ name: other.name.replace(folder, ""), data: await bytesOf(other) }));
  const opened = await studio.runner
    .run(`Opening ${name}`, "open", { name, data: bytes }, await Promise.all(companions))
    .catch((error: unknown) => {
      if (!(error instanceof VrrigError && error.code === ERROR_FILE)) throw error;
      return refuse(`${error.message}. Drop the two together, or their folder`);
    });
  const { glb, axes, animationCount, warnings } = opened;
  if (!glb) return void (canReplay(studio, file) && (await openMotion(studio, name, bytes)));

  if (studio.observer?.tab === "Sketch") studio.observer.goTo("Rig");
  const character = { name: name.replace(/\.[^.]*$/, ""), glb, forward: axes?.forward };
  const replaced = await studio.replace(`open ${name}`, character);
  const liesDown = axes && axes.up[1] < UPRIGHT_ENOUGH;
  if (liesDown) await turnCharacter(studio, "stand it up", axes);
  const news = [
    replaced,
    liesDown ? "It was lying down, and has been stood up." : "",
    passedOver.length ? `One model opens at a time, so not ${passedOver.map(baseName).join(", ")}.` : "",
    animationCount
      ? `Its own ${animationCount > 1 ? `${animationCount} animations play` : "animation plays"} under Rig.`
      : "",
  ];
  const offer = liesDown ? { ...studio.undoOffer, label: "Lay it back" } : replaced ? studio.undoOffer : undefined;
  studio.notices.tell(news, offer, warnings);
}

/** If not, says why. */
function canReplay(studio: Studio, file: File): boolean {
  const skeleton = studio.isEmpty ? undefined : studio.figure.rig?.skeleton;
  if (isHumanoid(skeleton)) return true;
  const start = `${baseName(file)} moves a humanoid`;
  if (studio.isEmpty) studio.notices.warn(`${start}. Open one first, and then drop it again.`);
  else if (skeleton)
    studio.notices.warn(`${start}, and ${studio.character.name} is not one. It can be animated under Pose.`);
  else {
    const offer = { label: "Go to Rig", icon: Bone, action: () => studio.observer?.goTo("Rig") };
    const cause = `${start}. Auto-rig ${studio.character.name}, and then drop it again.`;
    studio.notices.warn(cause, studio.observer?.tab === "Rig" ? undefined : offer);
  }
  return false;
}

function refuse(cause: string): never {
  throw new VrrigError(ERROR_UNSUPPORTED, cause);
}

function baseName(file: File): string {
  return file.name.slice(file.name.lastIndexOf("/") + 1);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
