/** The library's springs beside those of @pixiv/three-vrm, which most VRM files are tuned in. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { CapsuleGeometry, Euler, Matrix4, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { ATTRIBUTE_POSITION, FORMAT_VRM, type Transform } from "vrrig";
import { MANNEQUIN } from "../src/character.ts";
import { context, decodeValid, skeletonOf } from "./support/library.ts";

const RATE = 60;

/** Rigged from a bare mesh, with the defaults. */
function pigtailedAvatar(): Uint8Array {
  const [body] = context.mannequinCreate({ ...MANNEQUIN, detail: 0 });
  const [points, corners] = [new Float32Array(3 * body.vertexCount()), new Uint32Array(3 * body.triangleCount())];
  body.getAttribute(ATTRIBUTE_POSITION, points, body.vertexCount(), 0);
  body.getTriangles(corners, body.triangleCount());
  const [positions, indices] = [[...points], [...corners]];
  for (const side of [1, -1]) {
    const tail = new CapsuleGeometry(0.04, 0.7, 3, 8, 8).rotateZ(0.2 * side).translate(0.15 * side, 1.33, -0.11);
    indices.push(...Array.from(tail.index?.array ?? [], (index) => index + positions.length / 3));
    positions.push(...tail.getAttribute("position").array);
  }
  const counts = { vertexCount: positions.length / 3, triangleCount: indices.length / 3 };
  const model = context.modelCreate(context.meshCreate({ ...counts, positions, indices: new Uint32Array(indices) }));
  model.rig(null);
  return model.encode({ format: FORMAT_VRM });
}

interface Asset {
  nodes: { name: string }[];
  extensionsUsed: string[];
  extensions: Record<string, unknown>;
}

/** The same avatar with springs as VRM 0.x has them, written here so that our writer has no part in it. */
function asVersion0(glb: Uint8Array): Uint8Array {
  const end = 20 + Buffer.from(glb).readUInt32LE(12);
  const asset = JSON.parse(Buffer.from(glb.subarray(20, end)).toString()) as Asset;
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
  const text = JSON.stringify(asset);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const file = Buffer.concat([glb.subarray(0, 20), json, glb.subarray(end)]);
  file.writeUInt32LE(file.length, 8);
  file.writeUInt32LE(json.length, 12);
  return new Uint8Array(file);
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

const avatar = pigtailedAvatar();

for (const [version, glb] of Object.entries({ "1.0": avatar, "0.x": asVersion0(avatar) }))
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
