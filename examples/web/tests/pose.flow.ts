import assert from "node:assert/strict";
import { assertNear, context, jointPosition } from "./support/library.ts";
import { flow } from "./support/user.ts";

flow("handles pose the character, and saved keys play and download", async (user) => {
  const { page } = user;
  await user.dropAvatar();
  await user.tab("Pose");
  await user.click("Front");
  const [foot, hand] = [await user.joint("leftFoot"), await user.joint("leftHand")];
  await user.click("Save key");

  const from = await user.centreOf(user.button("leftWrist"));
  await user.drag("leftWrist", -10, -150);
  const to = await user.centreOf(user.button("leftWrist"));
  assertNear(Math.hypot(to.x - from.x + 10, to.y - from.y + 150), 0, 2);
  const raised = await user.joint("leftHand");
  assert.ok(raised.y > hand.y + 0.4);
  await user.drag("leftElbow", 0, 25);
  assertNear((await user.joint("leftHand")).distanceTo(raised), 0, 1e-3);
  await user.click("Save key");

  await user.drag("hips", 0, 60);
  assert.ok((await user.joint("hips")).y < 0.8);
  await page.keyboard.press("k");
  await user.click("¾");
  await user.frames();
  await user.screenshot("pose");

  await page.keyboard.press("Space");
  await user.button("leftWrist").waitFor({ state: "hidden" });
  await page.waitForFunction(() => !/0\.[08]0/.test(document.querySelector(".clock")?.textContent ?? ""));
  await user.click("Pause");
  await page.getByLabel("Time").fill("0.6");
  assertNear((await user.joint("leftFoot")).distanceTo(foot), 0, 1e-3);

  const model = await user.download();
  assertNear(jointPosition(model, "leftHand", 0).distanceTo(hand), 0, 1e-3);
  assertNear(jointPosition(model, "leftHand", 0.4).distanceTo(raised), 0, 1e-3);
  assertNear(jointPosition(model, "hips", 0.6).distanceTo(await user.joint("hips")), 0, 1e-3);
  const { name, bytes } = await user.save("Download BVH");
  assert.equal(name, "avatar.bvh");
  assert.equal(context.bvhDecode(bytes, bytes.length)[1].frameCount(), model.extractClip(0).frameCount());
});

flow("keys are retimed, replaced, deleted and undone, and outlast re-binding", async (user) => {
  const times = () => user.keyTimes();
  await user.dropAvatar();
  await user.tab("Pose");
  for (let key = 0; key < 3; key++) await user.click("Save key");
  assert.deepEqual(await times(), ["0.00", "0.40", "0.80"]);

  const [first, second] = [await user.centreOf(user.button("Key 1")), await user.centreOf(user.button("Key 2"))];
  await user.drag("Key 2", 2 * (second.x - first.x), 0);
  assert.deepEqual(await times(), ["0.00", "0.80", "1.20"]);
  await user.click("Key 2");
  await user.click("Delete");
  assert.deepEqual(await times(), ["0.00", "1.20"]);
  await user.undo();
  assert.deepEqual(await times(), ["0.00", "0.80", "1.20"]);
  await user.redo();

  await user.click("Key 2");
  const [eye, head] = [await user.joint("leftEye"), await user.joint("head")];
  await user.check("Turn");
  await user.drag("hips", 15, 0);
  assert.ok((await user.joint("leftEye")).distanceTo(eye) > 0.05, "turning the hips leans the body");
  const leaning = await user.joint("head");
  await user.click("Replace");
  await user.click("leftWrist");
  await user.click("Pin");
  await user.button("Unpin").waitFor();
  await user.click("Rest pose");
  assertNear((await user.joint("head")).distanceTo(head), 0, 1e-5);
  await user.check("B");
  await user.click("Save key");

  await user.tab("Rig");
  await user.click("Re-bind");
  await user.see("Bound again.");
  await user.tab("Pose");
  await user.check("A");
  await user.click("Key 2");
  assertNear((await user.joint("head")).distanceTo(leaning), 0, 1e-4);
  assert.equal((await user.download()).clipCount(), 2);
});

flow("the keyboard poses and saves keys, and an error names a key by its label and then goes", async (user) => {
  const { page } = user;
  await user.dropAvatar();
  await user.tab("Pose");
  await user.click("Front");
  await page.keyboard.press("Shift+K");
  const [hand, from] = [await user.joint("leftHand"), await user.centreOf(user.button("leftWrist"))];
  await user.click("leftWrist");
  for (const arrow of ["Up", "Up", "Up", "Left"]) await page.keyboard.press(`Arrow${arrow}`);
  await page.keyboard.press("K");
  const to = await user.centreOf(user.button("leftWrist"));
  assertNear(Math.hypot(to.x - from.x + 8, to.y - from.y + 24), 0, 1);
  assert.deepEqual(await user.keyTimes(), ["0.00", "0.40"]);
  assert.ok(jointPosition(await user.download(), "leftHand", 0.4).y > hand.y + 0.05);

  const [first, second] = [await user.centreOf(user.button("Key 1")), await user.centreOf(user.button("Key 2"))];
  await user.drag("Key 2", first.x - second.x, 0);
  await user.see("Key 1 is at 0.00 s already.");
  const [notice, view] = [await page.getByRole("alert").boundingBox(), await page.locator("main").boundingBox()];
  assert.ok(notice && view && notice.x >= view.x + view.width, "the notice covers nothing of the character");
  await user.click("Save key");
  assert.equal(await page.getByRole("alert").count(), 0);
});
