/** The library in Node.js, to make the tests' files and to read what the page gives. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Matrix4, Vector3 } from "three";
import { instantiate, type Model, type Skeleton } from "vrrig";
import { animationsOf, MANNEQUIN, TRANSFORM_FLOATS } from "../../src/character.ts";
import { WASM } from "../../tools/site.ts";

interface Validator {
  validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: { severity: number }[] } }>;
}

const validator = createRequire(import.meta.url)("gltf-validator") as Validator;

export const library = await instantiate(await WebAssembly.compile(readFileSync(WASM)));
export const context = library.contextCreate();

/** The mannequin with its true rig. */
export function riggedMannequin(): Uint8Array {
  const [mesh, skeleton, weights] = context.mannequinCreate({ ...MANNEQUIN, detail: 0 });
  const model = context.modelCreate(mesh);
  model.setRig(skeleton, weights, null);
  return model.encode();
}

/** Asserts that gltf-validator finds no error. */
export async function decodeValid(glb: Uint8Array): Promise<Model> {
  const { issues } = await validator.validateBytes(new Uint8Array(glb));
  const errors = issues.messages.filter(({ severity }) => severity === 0);
  assert.deepEqual(errors, []);
  return context.modelDecode(glb, glb.length);
}

export function skeletonOf(model: Model): Skeleton {
  const skeleton = model.skeleton();
  assert.ok(skeleton);
  return skeleton;
}

/** Where a joint is at rest or, given a time, in an animation: by default the first. */
export function jointPosition(model: Model, name: string, time?: number, animation?: string): Vector3 {
  const skeleton = skeletonOf(model);
  const count = skeleton.jointCount();
  const pose = time === undefined ? null : new Float32Array(count * TRANSFORM_FLOATS);
  if (time !== undefined)
    model.extractClip(animation ? animationsOf(model).indexOf(animation) : 0).sample(time, pose, count);
  const matrices = new Float32Array(16 * count);
  skeleton.getMatrices(pose, matrices, count);
  assert.ok(skeleton.findJoint(name) >= 0, `there is no joint ${name}`);
  return new Vector3().setFromMatrixPosition(new Matrix4().fromArray(matrices, 16 * skeleton.findJoint(name)));
}

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
