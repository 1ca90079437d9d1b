/** The library's springs beside those of @pixiv/three-vrm, which most VRM files are tuned in. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { FORMAT_VRM, type Transform } from "vrrig";
import { context, decodeValid, skeletonOf } from "./support/library.ts";
import { type Asset, editAsset, pigtailedShape, rigged } from "./support/models.ts";

const RATE = 60;

/** Gives the avatar springs as VRM 0.x has them, written here so that our writer has no part in it. */
function toVersion0(asset: Asset): void {
  const node = (name: string) => asset.nodes.findIndex((each) => each.name === name);
  const { humanBones } = (asset.extensions.VRMC_vrm as { humanoid: { humanBones: Record<string, object> } }).humanoid;
  const ball = (name: string, y: number, z: number, radius: number) => ({
    node: node(name),
    colliders: [{ offset: { x: 0, y, z }, radius }],
  });
  const group = { dragForce: 0.3, gravityDir: { x: 0, y: -1, z: 0 }, hitRadius: 0.02, colliderGroups: [0, 1] };
  asset.extensionsUsed = ["VRM"];
  asset.extensions = {
    VRM: {
      specVersion: "0.0",
      meta: {},
      humanoid: {
        humanBones: Object.entries(humanBones)
          .filter(([bone]) => !bone.includes("Thumb"))
          .map(([bone, joint]) => ({ bone, ...joint })),
      },
      secondaryAnimation: {
        colliderGroups: [ball("upperChest", 0, 0.02, 0.13), ball("head", 0.08, 0, 0.09)],
        boneGroups: [
          { ...group, bones: [node("hair1_1")], stiffiness: 1, gravityPower: 0.2, center: -1 },
          { ...group, bones: [node("hair2_1")], stiffiness: 2, gravityPower: 0, center: node("hips") },
        ],
      },
    },
  };
}

/**
 * three-vrm measures a link in each frame to where its child was before the links above it swung, so its lengths waver
 * with the speed of the swing. The specification's are constant. This brings the child up to date first.
 */
function steadyLengths(vrm: VRM): void {
  for (const joint of vrm.springBoneManager?.joints ?? []) {
    const update = joint.update.bind(joint);
    joint.update = (delta) => {
      joint.child?.updateMatrix();
      joint.child?.updateWorldMatrix(false, false);
      update(delta);
    };
  }
}

/** Plays ten seconds of stepping and nodding in both. Gives, in metres, how far they part and how far the hair swings. */
async function play(glb: Uint8Array, pace: number, isSteadied: boolean): Promise<{ apart: number; swing: number }> {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const vrm = (await loader.parseAsync(new Uint8Array(glb).buffer, "")).userData.vrm as VRM;
  if (isSteadied) steadyLengths(vrm);
  const model = context.modelDecode(glb, glb.length);
  const skeleton = skeletonOf(model);
  const swinger = context.swingerCreate(model.extractSprings());
  const count = skeleton.jointCount();
  const nodeOf = (joint: number) => vrm.scene.getObjectByName(skeleton.jointName(joint) ?? "") ?? assert.fail();
  const [hips, head] = [skeleton.findJoint("hips"), skeleton.findJoint("head")];
  const matrices = new Float32Array(16 * count);
  const placeOf = (joint: number) => new Vector3().setFromMatrixPosition(new Matrix4().fromArray(matrices, 16 * joint));
  const start = nodeOf(hips).position.clone();
  const tipOnHead = () => nodeOf(head).worldToLocal(nodeOf(count - 1).getWorldPosition(new Vector3()));
  const tipAtRest = tipOnHead();

  let [apart, swing] = [0, 0];
  for (let frame = 0; frame < 10 * RATE; frame++) {
    const time = (pace * frame) / RATE;
    nodeOf(hips).position.addVectors(start, new Vector3(0.2 * Math.sin(2 * time), 0, 0.15 * Math.sin(3 * time)));
    const turn = new Quaternion().setFromEuler(new Euler(0.2 * Math.sin(1.7 * time), 0.5 * Math.sin(2.3 * time), 0));
    nodeOf(head).quaternion.copy(turn);
    const pose = Array.from({ length: count }, (_, joint): Transform => {
      const { position, quaternion, scale } = nodeOf(joint);
      return { position: position.toArray(), rotation: quaternion.toArray(), scale: scale.toArray() };
    });
    vrm.scene.updateMatrixWorld(true);
    vrm.springBoneManager?.update(1 / RATE);
    swinger.step(null, 1 / RATE, pose, count);
    skeleton.getMatrices(pose, matrices, count);
    for (let joint = 0; joint < count; joint++)
      apart = Math.max(apart, placeOf(joint).distanceTo(nodeOf(joint).getWorldPosition(new Vector3())));
    swing = Math.max(swing, tipOnHead().distanceTo(tipAtRest));
  }
  return { apart, swing };
}

const avatar = rigged(pigtailedShape()).encode({ format: FORMAT_VRM });

for (const [version, glb] of Object.entries({ "1.0": avatar, "0.x": editAsset(avatar, toVersion0) }))
  test(`pigtails in VRM ${version} swing in three-vrm, and ours follow them`, async (t) => {
    const calm = await play(glb, 0.4, false);
    const [brisk, steadied] = [await play(glb, 1.2, false), await play(glb, 1.2, true)];
    t.diagnostic(JSON.stringify({ calm, brisk, steadied }));
    assert.ok(brisk.swing > 0.1);
    assert.ok(calm.apart < 0.001);
    assert.ok(steadied.apart < 0.0001);
  });

test("a VRM with added springs is valid glTF", async () => {
  assert.ok((await decodeValid(avatar)).extractSprings().count() >= 8);
});
