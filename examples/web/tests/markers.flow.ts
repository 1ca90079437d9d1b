import assert from "node:assert/strict";
import { Matrix4, type Vector3 } from "three";
import { decode } from "../src/character.ts";
import { assertNear, context, jointPosition, riggedMannequin } from "./support/library.ts";
import { glbOf, mannequinShape } from "./support/models.ts";
import { flow, NARROW, type User } from "./support/user.ts";

async function dragOnto(user: User, label: string, place: Vector3): Promise<void> {
  const from = await user.centreOf(user.button(label));
  const to = await user.page.evaluate((place) => {
    const { viewport } = studio;
    const { left, top } = viewport.element.getBoundingClientRect();
    const { x, y } = viewport.project(viewport.focus.fromArray(place));
    return { x: left + x, y: top + y };
  }, place.toArray());
  await user.stroke([from, { x: from.x + 9, y: from.y }, to]);
}

flow("mirrored markers are dragged onto a bare mesh, and the rig takes them", async (user) => {
  // Wide, deep and off the origin, so that no marker starts where it belongs.
  const placed = new Matrix4().makeScale(1.25, 1, 1.6).setPosition(3, 0, -2);
  const truth = (joint: string) => jointPosition(decode(context, riggedMannequin()), joint).applyMatrix4(placed);
  await user.open("wide.glb", glbOf(mannequinShape(placed)));
  await user.click("Place markers");
  await dragOnto(user, "Left wrist", truth("leftHand"));
  await dragOnto(user, "Right elbow", truth("rightLowerArm"));
  await dragOnto(user, "Left knee", truth("leftLowerLeg").setY(0.6));
  await user.screenshot("markers");
  const marked = await user.page.evaluate(() => studio.work.markers);
  await user.whileEditing(() => user.click("Rig by the markers"));

  for (const joint of ["leftHand", "rightHand", "leftLowerArm", "rightLowerArm"])
    assertNear((await user.joint(joint)).distanceTo(truth(joint)), 0, 0.03);
  assertNear((await user.joint("rightLowerLeg")).y, 0.6, 0.01);
  await user.undo();
  await user.button("Rig by the markers").waitFor();
  assert.deepEqual(await user.page.evaluate(() => studio.work.markers), marked);
});

flow(
  "on a phone, markers start from the rig that is there, and one side is moved alone",
  async (user) => {
    await user.dropAvatar();
    const [left, right] = [await user.joint("leftLowerLeg"), await user.joint("rightLowerLeg")];
    await user.click("Place markers");
    await user.page.getByLabel("Mirror them").uncheck();
    await dragOnto(user, "Left knee", left.clone().setY(0.6));
    await user.screenshot("markers narrow");
    await user.whileEditing(() => user.click("Rig by the markers"));
    await user.screenshot("notice narrow");
    assertNear((await user.joint("leftLowerLeg")).y, 0.6, 0.01);
    assertNear((await user.joint("rightLowerLeg")).distanceTo(right), 0, 1e-4);
    const [notice, view] = [
      await user.page.getByRole("status").boundingBox(),
      await user.page.locator("main").boundingBox(),
    ];
    assert.ok(notice && view && notice.y >= view.y + view.height, "the notice covers nothing of the character");
  },
  { viewport: NARROW },
);
