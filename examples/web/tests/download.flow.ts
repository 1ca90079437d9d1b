import assert from "node:assert/strict";
import { type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Box3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { animationsOf } from "../src/character.ts";
import { assertNear, decodeValid, jointPosition, skeletonOf } from "./support/library.ts";
import { glbOf, pigtailedShape } from "./support/models.ts";
import { flow, type User } from "./support/user.ts";

const HAIR = "hair1_4";

async function downloadVrm(user: User): Promise<VRM> {
  const { name, bytes } = await user.save("Download");
  assert.match(name, /\.vrm$/);
  await decodeValid(bytes);
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  return (await loader.parseAsync(new Uint8Array(bytes).buffer, "")).userData.vrm as VRM;
}

/** Waits until the hair has left the place on the head that it has at rest. */
async function seeHairSwing(user: User): Promise<void> {
  await user.page.waitForFunction((name) => {
    const { skeleton, bones } = studio.figure.rigged;
    const count = skeleton.jointCount();
    const matrices = new Float32Array(16 * count);
    skeleton.getMatrices(null, matrices, count);
    const [head, hair] = [skeleton.findJoint("leftEye"), skeleton.findJoint(name)];
    const apart = [12, 13, 14].map((i) => (matrices[16 * head + i] ?? 0) - (matrices[16 * hair + i] ?? 0));
    const [from, to] = [bones.joints[head], bones.joints[hair]];
    return from && to && Math.abs(from.distanceTo(to) - Math.hypot(...apart)) > 0.005;
  }, HAIR);
}

flow("every tab downloads all the work, which plays when it is dropped again", async (user) => {
  await user.dropAvatar();
  await user.tab("Pose");
  await user.drag("leftWrist", -10, -150);
  const raised = await user.joint("leftHand");
  assertNear(jointPosition(await user.download(), "leftHand", 0, "Pose").distanceTo(raised), 0, 1e-4);
  await user.click("Save key");
  await user.click("Rest pose");
  await user.click("Save key");
  const { bytes } = await user.save("Download GLB");
  await user.see("Saved avatar.glb, with Animation A.");
  for (const tab of ["Rig", "Replay"]) {
    await user.tab(tab);
    assert.deepEqual((await user.save("Download GLB")).bytes, bytes);
  }
  await user.tab("Sketch");
  assert.ok(await user.button("Download GLB").isDisabled());

  await user.open("again.glb", bytes);
  await user.click("Animation A");
  await user.page.getByLabel("Time").fill("0");
  assertNear((await user.joint("leftHand")).distanceTo(raised), 0, 1e-4);
  await user.screenshot("own animations");
  await user.click("Animation A");
  assert.ok((await user.joint("leftHand")).y < raised.y - 0.3);
  await user.tab("Pose");
  await user.click("Save key");
  assert.deepEqual(animationsOf(await user.download()), ["Animation A", "Animation A (2)"]);
});

flow("hair gets springs, swings in each tab, and goes into a VRM of the size that is asked for", async (user) => {
  const shape = pigtailedShape();
  await user.open("pigtails.glb", glbOf(shape));
  await user.whileEditing(() => user.click("Auto-rig"));
  const springs = Number(await user.fact("Springs"));
  assert.ok(springs >= 8);
  await user.page.getByLabel("Swinging hair and skirts").uncheck();
  await user.whileEditing(() => user.click("Auto-rig"));
  await user.whileEditing(() => user.click("Make hair and skirts swing"));
  assert.equal(Number(await user.fact("Springs")), springs);

  await user.tab("Pose");
  await user.click("Save key");
  await user.drag("hips", 40, 50);
  await user.click("Save key");
  await user.click("Play");
  await seeHairSwing(user);
  await user.tab("Mirror");
  await user.page.keyboard.press("Space");
  await seeHairSwing(user);
  await user.tab("Replay");
  await user.whileEditing(() => user.click("Play the sample"));
  await seeHairSwing(user);
  await user.click("Pause");

  await user.click("VRM");
  await user.page.getByLabel("Author").fill("Kim");
  await user.page.getByLabel("Height in metres").fill("1.4");
  await user.screenshot("vrm");
  const vrm = await downloadVrm(user);
  assertNear(new Box3().setFromObject(vrm.scene, true).max.y, 1.4, 0.02);
  assert.equal(vrm.springBoneManager?.joints.size, springs);
  assert.deepEqual(vrm.meta, { ...vrm.meta, name: "pigtails", authors: ["Kim"] });
  await user.click("VRM");
  await user.page.getByLabel("Springs for hair and skirts").uncheck();
  assert.equal((await downloadVrm(user)).springBoneManager?.joints.size ?? 0, 0);

  // In a GLB the swing is baked, for players that run no springs.
  const { bytes } = await user.save("Download GLB");
  const glb = await decodeValid(bytes);
  assert.ok(skeletonOf(glb).findJoint(HAIR) >= 0);
  const reach = (time?: number) => jointPosition(glb, HAIR, time).distanceTo(jointPosition(glb, "leftEye", time));
  assert.ok([0.2, 0.3, 0.4].some((time) => Math.abs(reach(time) - reach()) > 0.002));
  await user.tab("Rig");
  await user.open("again.glb", bytes);
  await user.click("sample");
  await seeHairSwing(user);
});
