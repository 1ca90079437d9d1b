import assert from "node:assert/strict";
import { Euler, Quaternion, Vector3 } from "three";
import { enter, HEADSET, hold, select } from "./support/device.ts";
import { assertNear } from "./support/library.ts";
import { flow } from "./support/user.ts";

const LEVEL = new Quaternion();

flow("without WebXR the mirror says what it needs", async (user) => {
  await user.dropAvatar();
  await user.tab("Mirror");
  await user.see("This needs a headset");
  assert.ok(await user.button("Wear it").isDisabled());
  await user.screenshot("mirror");
});

flow(
  "in a headset the avatar follows the player before a mirror",
  async (user) => {
    const { page } = user;
    const sign = (words: string) =>
      page.waitForFunction(
        (words) => studio.viewport.scene.getObjectsByProperty("type", "Mesh").some(({ name }) => name.includes(words)),
        words,
      );
    await user.dropAvatar();
    await user.tab("Mirror");
    await enter(user, "Wear it");

    await hold(user, "head", new Vector3(0, 1.5, 0), LEVEL);
    await hold(
      user,
      "left",
      new Vector3(-0.72, 1.32, 0.08),
      new Quaternion().setFromEuler(new Euler(0, Math.PI / 2, -Math.PI / 2, "YXZ")),
    );
    await hold(
      user,
      "right",
      new Vector3(0.72, 1.32, 0.08),
      new Quaternion().setFromEuler(new Euler(0, -Math.PI / 2, Math.PI / 2, "YXZ")),
    );
    for (const down of [true, false]) for (const side of ["left", "right"] as const) await select(user, side, down);
    await sign("your eyes are 1.50 m up");

    const [head, hand] = [new Vector3(0.1, 1.45, -0.1), new Vector3(0.4, 1.55, -0.35)];
    await hold(user, "head", head, LEVEL);
    await hold(user, "left", new Vector3(-0.15, 1.0, -0.25), LEVEL);
    await hold(user, "right", hand, LEVEL);
    await user.frames(4);
    await user.screenshot("headset");
    assertNear((await user.joint("leftEye")).lerp(await user.joint("rightEye"), 0.5).distanceTo(head), 0, 0.03);
    assertNear((await user.joint("rightHand")).distanceTo(hand), 0.08, 0.07);

    const [real, mirrored] = await page.evaluate(() =>
      [studio.figure, studio.viewport.scene.getObjectByName("reflection")].map((one) =>
        one?.localToWorld(one.position.clone().set(0.1, 1, 0.2)).toArray(),
      ),
    );
    assert.ok(real && mirrored);
    assertNear(new Vector3(real[0], real[1], -2.8 - real[2]).distanceTo(new Vector3(...mirrored)), 0, 1e-5);

    const reach = async () => (await user.joint("rightIndexDistal")).distanceTo(await user.joint("rightHand"));
    const open = await reach();
    await select(user, "right", true);
    assert.ok((await reach()) < open - 0.01, "the trigger curls the finger");
    await select(user, "right", false);

    await page.evaluate(() => (device.primaryInputMode = "hand"));
    const bare = new Vector3(0.3, 1.2, -0.4);
    await hold(user, "right", bare, LEVEL);
    assertNear((await user.joint("rightHand")).distanceTo(bare), 0.08, 0.08);

    await page.evaluate(() => device.activeSession?.end());
    await user.tab("Rig");
    assertNear((await user.joint("hips")).x, 0, 1e-5);
  },
  HEADSET,
);
