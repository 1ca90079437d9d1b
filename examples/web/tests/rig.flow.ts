import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assertNear, context, jointPosition, skeletonOf } from "./support/library.ts";
import { cubeShape, glbOf, horseShape } from "./support/models.ts";
import { flow } from "./support/user.ts";

const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

flow("the mannequin is rigged with a progress bar, and shows its skeleton and weights", async (user) => {
  const { page } = user;
  await user.screenshot("welcome");
  await user.click("Take the mannequin");
  await user.tab("Replay");
  await user.see("no skeleton yet");
  await user.click("Go to Rig");

  const values = await page.locator("progress").evaluateHandle((bar: HTMLProgressElement) => {
    const values: number[] = [];
    new MutationObserver(() => bar.checkVisibility() && values.push(bar.value)).observe(bar, { attributes: true });
    return values;
  });
  await user.click("Auto-rig");
  await user.see("Rigged.");
  const shown = await values.jsonValue();
  assert.ok(new Set(shown).size > 5);
  assert.deepEqual(
    shown,
    shown.toSorted((a, b) => a - b),
  );

  const canvas = async (name: string) => (
    await user.frames(),
    await user.screenshot(name),
    page.locator("canvas").screenshot()
  );
  await user.click("Dismiss");
  const skeleton = await canvas("skeleton");
  await user.check("Weights");
  assert.notDeepEqual(await canvas("weights"), skeleton);
  await user.click("leftUpperArm");
  await user.see("The weights of leftUpperArm");
  await user.screenshot("weights of a joint");

  const model = await user.download();
  skeletonOf(model).checkHumanoid();
  assertNear(jointPosition(model, "head").y, 1.58, 0.08);
});

flow("a dragged joint is bound again, and undone", async (user) => {
  await user.dropAvatar();
  await user.click("Front");
  const before = await user.download();
  await user.drag("leftLowerLeg", 0, -30);
  await user.see("Bound again.");
  const after = await user.download();
  assertNear(jointPosition(after, "leftLowerLeg").y - jointPosition(before, "leftLowerLeg").y, 0.1, 0.03);
  assertNear(jointPosition(after, "leftFoot").distanceTo(jointPosition(before, "leftFoot")), 0, 1e-5);

  // The shin now takes more of the leg.
  const [was = 0, is = 0] = [before, after].map((model) => {
    const count = model.mesh()?.vertexCount() ?? 0;
    const joints = new Uint16Array(4 * count);
    model.weights()?.getJoints(joints, count, 0);
    return joints.filter((joint, i) => i % 4 === 0 && joint === skeletonOf(model).findJoint("leftLowerLeg")).length;
  });
  assert.ok(is > was, `${is} vertices, from ${was}`);

  await user.undo();
  assert.deepEqual((await user.download()).encode(), before.encode());

  // The arrow keys move it too, and it keeps the focus through the binding.
  await user.click("leftLowerLeg");
  for (let run = 0; run < 2; run++) await user.whileEditing(() => user.page.keyboard.press("ArrowUp"));
  assertNear((await user.joint("leftLowerLeg")).y - jointPosition(before, "leftLowerLeg").y, 0.054, 0.015);
});

flow("a bad file, an unsuitable shape and a cancelled job lose nothing", async (user) => {
  await user.open("lump.obj", TETRAHEDRON);
  await user.click("Auto-rig");
  await user.page.getByRole("alert").waitFor();
  await user.screenshot("refusal");
  await user.click("Dismiss");
  await user.drop("broken.glb", "glTF\x02\0\0\0\xff");
  await user.page.getByRole("alert").waitFor();
  assert.equal((await user.download()).mesh()?.triangleCount(), 4);

  await user.click("Start again with the mannequin");
  await user.page.locator("h1", { hasText: "mannequin" }).waitFor();
  await user.button("Auto-rig").evaluate((rig: HTMLElement) => {
    rig.click();
    document.querySelector<HTMLElement>("dialog[open] button")?.click();
  });
  assert.equal((await user.download()).skeleton(), null);
  await user.drop("lump.obj", TETRAHEDRON);
  await user.page.locator("h1", { hasText: "lump" }).waitFor();
});

flow("a shape that is no humanoid is offered the template that fits", async (user) => {
  await user.open("cube.glb", glbOf(cubeShape()));
  await user.click("Auto-rig");
  await user.whileEditing(() => user.click("Rig it as any shape"));
  assert.ok(Number(await user.fact("Joints")) > 0);

  await user.open("horse.glb", glbOf(horseShape()));
  await user.check("Humanoid");
  await user.click("Auto-rig");
  await user.button("Rig it on four legs").waitFor();
  await user.screenshot("offer");
  await user.whileEditing(() => user.click("Rig it on four legs"));
  assert.ok(Number(await user.fact("Joints")) > 15);
  await user.drop("walk.csv", context.recordingEncode(context.mannequinPerform(null, { duration: 1 })[1]));
  await user.see("walk.csv moves a humanoid, and horse is not one.");
  assert.ok(await user.button("VRM").isDisabled());

  await user.tab("Pose");
  await user.click("Save key");
  await user.tab("Rig");
  await user.check("Any shape");
  await user.click("Auto-rig");
  await user.see("This skeleton cannot take the poses.");
  await user.whileEditing(() => user.click("Undo that"));
  await user.tab("Pose");
  assert.deepEqual(await user.keyTimes(), ["0.00"]);
});

const fox = join(process.env.VRRIG_DATA_DIR ?? "../../../shared", "characters/fox.glb");
if (existsSync(fox)) {
  flow("a textured animal is rigged on four legs, and keeps its texture", async (user) => {
    await user.open("fox.glb", readFileSync(fox));
    await user.check("Four legs");
    await user.click("Auto-rig");
    await user.see("Rigged.");
    await user.screenshot("fox");
    assert.ok(
      await user.page.evaluate(() => [studio.figure.body.material].flat().some((one) => "map" in one && one.map)),
    );
    await user.download();
    await user.tab("Mirror");
    await user.button("Go to Rig").waitFor();
  });
}
