import assert from "node:assert/strict";
import { Matrix4, Quaternion, Vector3 } from "three";
import { enter, hold, PHONE, select } from "./support/device.ts";
import { assertNear, jointPosition } from "./support/library.ts";
import { flow, type User } from "./support/user.ts";

/** Where the emulated device starts, which is the origin of the page's space. */
const START = new Vector3(0, 1.6, 0);

/** Holds the phone `back` from a point, and aims at it. */
async function aim(user: User, target: Vector3, back: Vector3): Promise<void> {
  const rotation = new Quaternion().setFromRotationMatrix(
    new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0)),
  );
  await hold(user, "head", target.clone().add(back).add(START), rotation);
}

async function find(user: User, name: string): Promise<Vector3> {
  const place = await user.page.evaluate((name) => {
    const object = studio.viewport.scene.getObjectByName(name);
    return object?.getWorldPosition(object.position.clone()).toArray();
  }, name);
  assert.ok(place, `the scene has no ${name}`);
  return new Vector3(...place);
}

async function tap(user: User): Promise<void> {
  await select(user, "right", true);
  await select(user, "right", false);
}

flow(
  "a phone places the character on a surface, and is the cursor that poses it",
  async (user) => {
    const { page } = user;
    const near = new Vector3(0, 0, 0.3);
    const press = async (label: string) => (await aim(user, await find(user, label), near), tap(user));
    await user.dropAvatar();
    await user.tab("Pose");
    await user.screenshot("narrow");
    await enter(user, "Pose with the phone");
    await user.see("Point at a table or the floor");

    await aim(user, new Vector3(0, -1.6, -0.5), new Vector3(0, 0.8, 0.6));
    await user.frames(1);
    await user.see("Tap to place");
    const surface = await find(user, "reticle");
    await tap(user);
    assertNear((await user.joint("hips")).sub(surface).setY(0).length(), 0, 0.01);
    assertNear((await user.joint("leftEye")).y - surface.y, 0.465, 0.01);
    await page.getByLabel("Size").fill("0.6");
    assertNear((await user.joint("leftEye")).y - surface.y, 0.56, 0.01);
    await press("Save key");

    // By the select event.
    const wrist = await user.joint("leftHand");
    const lift = new Vector3(-0.01, 0.17, 0.04);
    await aim(user, wrist, near);
    await page.locator(".hint", { hasText: "leftWrist" }).waitFor();
    await user.screenshot("phone hovering");
    await select(user, "right", true);
    await aim(user, wrist.add(lift), near);
    await select(user, "right", false);
    await aim(user, wrist.clone().addScalar(0.1), near);
    assertNear((await user.joint("leftHand")).distanceTo(wrist), 0, 0.002);

    // By the button on the screen, from further away.
    const far = new Vector3(0, 0, 0.7);
    const hips = await user.joint("hips");
    await page.getByLabel("Reach").fill("0.7");
    await aim(user, hips, far);
    await user.button("Grab").hover();
    await page.mouse.down();
    await user.frames(1);
    await aim(user, hips.add(new Vector3(0, -0.06, 0)), far);
    await page.mouse.up();
    await user.frames(1);
    assertNear((await user.joint("hips")).distanceTo(hips), 0, 0.002);

    // Turn leaves the wrist where it is, and rolls the hand with the phone.
    const [wristBefore, thumbBefore] = [await user.joint("rightHand"), await user.joint("rightThumbDistal")];
    await aim(user, wristBefore, far);
    await user.button("Turn").hover();
    await page.mouse.down();
    await user.frames(1);
    await hold(
      user,
      "head",
      wristBefore.clone().add(far).add(START),
      new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 0.5),
    );
    await page.mouse.up();
    await user.frames(1);
    assertNear((await user.joint("rightHand")).distanceTo(wristBefore), 0, 0.002);
    assert.ok((await user.joint("rightThumbDistal")).distanceTo(thumbBefore) > 0.005);

    await press("Save key");
    await press("Undo");
    await user.see("1 key saved");
    await press("Save key");
    await user.see("2 keys saved");
    await aim(user, hips.add(new Vector3(0.1, 0, 0)), new Vector3(-0.2, 0.45, 1.2));
    await user.screenshot("phone");
    await press("Play");
    await find(user, "Pause");
    await user.click("Leave");
    await page.locator(".overlay").waitFor({ state: "detached" });

    const model = await user.download();
    assertNear(jointPosition(model, "hips", 0).y - jointPosition(model, "hips", 0.4).y, (0.06 * 1.75) / 0.6, 0.01);
  },
  PHONE,
);
