import assert from "node:assert/strict";
import { animationsOf } from "../src/character.ts";
import { assertNear, jointPosition, riggedMannequin, skeletonOf } from "./support/library.ts";
import { performanceBvh } from "./support/models.ts";
import { flow, type User } from "./support/user.ts";

/** Whether the browser would ask before it left the page. */
function asksToStay(user: User): Promise<boolean> {
  return user.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

flow("keys outlast a new rig, a moved joint, and the undoing of either", async (user) => {
  await user.dropAvatar();
  await user.tab("Pose");
  await user.click("Front");
  await user.click("Save key");
  await user.drag("leftWrist", -10, -150);
  await user.click("Save key");
  const before = await user.download();
  const raised = jointPosition(before, "leftHand", 0.4);

  await user.tab("Rig");
  await user.page.getByLabel("Fingers").uncheck();
  await user.whileEditing(() => user.click("Auto-rig"));
  await user.whileEditing(() => user.drag("leftLowerLeg", 0, -20));
  await user.tab("Pose");
  assert.deepEqual(await user.keyTimes(), ["0.00", "0.40"]);
  await user.drag("rightWrist", 0, -60);
  const after = await user.download();
  assert.ok(skeletonOf(after).findJoint("leftIndexProximal") < 0);
  assertNear(jointPosition(after, "leftHand", 0.4).distanceTo(raised), 0, 0.05);
  assertNear(jointPosition(after, "leftLowerLeg", 0).distanceTo(jointPosition(after, "leftLowerLeg")), 0, 1e-3);

  for (let step = 0; step < 3; step++) await user.undo();
  assert.equal(await user.chosenTab(), "Rig");
  assert.deepEqual((await user.download()).encode(), before.encode());
});

flow("a dropped model says what it replaces, takes none of its work, and is undone", async (user) => {
  await user.dropAvatar();
  assert.equal(await asksToStay(user), false);
  await user.tab("Pose");
  await user.click("Save key");
  await user.drag("leftWrist", -10, -150);
  const raised = await user.joint("leftHand");
  await user.drag("hips", 0, 40);
  const crouched = await user.joint("hips");

  await user.open("avatar.glb", riggedMannequin());
  await user.see("has taken the place of “avatar”");
  await user.screenshot("replaced");
  assert.deepEqual(await user.keyTimes(), []);
  await user.whileEditing(() => user.click("Undo"));
  assert.deepEqual(await user.keyTimes(), ["0.00"]);
  assertNear((await user.joint("hips")).distanceTo(crouched), 0, 1e-5);
  await user.undo();
  assertNear((await user.joint("leftHand")).distanceTo(raised), 0, 1e-5);
  assert.ok((await user.joint("hips")).y > crouched.y + 0.05);

  for (let step = 0; step < 3; step++) await user.undo();
  await user.see("Drop a character here");
  assert.ok(await asksToStay(user));
  for (let step = 0; step < 4; step++) await user.redo();
  assertNear((await user.joint("hips")).distanceTo(crouched), 0, 1e-5);
});

flow("a replay outlasts binding, undoing and redoing, and Undo shows what it changes", async (user) => {
  const { page } = user;
  await user.dropAvatar();
  await user.open("wave.bvh", performanceBvh(1));
  assert.ok(await asksToStay(user));
  await user.tab("Rig");
  await user.whileEditing(() => user.click("Re-bind"));
  await user.undo();
  await user.undo();
  assert.equal(await user.fact("Name"), "none yet");
  await user.redo();
  await user.redo();
  await user.tab("Replay");
  assert.equal(await user.fact("Name"), "wave.bvh");
  await user.click("Pause");

  await user.tab("Pose");
  await user.click("Save key");
  await user.check("B");
  await user.click("Save key");
  await user.click("Save key");
  await user.check("A");
  await user.undo();
  assert.ok(await page.getByLabel("B", { exact: true }).isChecked());
  assert.deepEqual(await user.keyTimes(), ["0.00"]);
  await user.see("Undone: save a key.");
  assert.deepEqual(animationsOf(await user.download()), ["Animation A", "Animation B", "wave"]);
});
