import assert from "node:assert/strict";
import { Quaternion, Vector3 } from "three";
import { ROLE_COUNT, ROLE_HEAD, type Tracker } from "vrrig";
import { decode } from "../src/character.ts";
import { frameOf } from "../src/recording.ts";
import { assertNear, context, jointPosition, riggedMannequin } from "./support/library.ts";
import { performanceBvh } from "./support/models.ts";
import { flow } from "./support/user.ts";

const CROUCH = 7.7;

flow("a tracker file is replayed, calibrated and downloaded", async (user) => {
  const act = { roles: 0b111111, frameRate: 30, duration: 9 };
  const [, recording, calibration] = context.mannequinPerform({ height: 1.6 }, act);
  const trackers = new Array<Tracker>(ROLE_COUNT);
  recording.getFrame(Math.round(CROUCH * act.frameRate), trackers, ROLE_COUNT);
  const headset = new Vector3(...(trackers[ROLE_HEAD]?.position ?? []));
  const eyes = (left: Vector3, right: Vector3) => left.lerp(right, 0.5);

  await user.dropAvatar();
  await user.drop("bad.csv", "time,role,x,y,z,qx,qy,qz,qw\n0,nose,0,0,0,0,0,0,1\n");
  await user.see("nose");
  await user.drop("t-pose.csv", context.recordingEncode(calibration));
  await user.see("will calibrate");
  await user.drop("walk.csv", context.recordingEncode(recording));
  await user.button("Pause").waitFor();
  await user.page.waitForFunction(() => document.querySelector(".clock")?.textContent !== "0.00 s");

  await user.page.getByLabel("Time").fill(String(CROUCH));
  await user.screenshot("replay");
  assertNear(eyes(await user.joint("leftEye"), await user.joint("rightEye")).distanceTo(headset), 0, 0.03);
  const ownSize = await user.download();
  await user.see("The download keeps its own.");
  assertNear(jointPosition(ownSize, "leftEye").y, jointPosition(decode(context, riggedMannequin()), "leftEye").y, 1e-5);
  await user.check("Give it the player's size");
  const model = await user.download();
  await user.see("It has the player's size: 0.91 times its own.");
  assert.equal(model.extractClip(0).frameCount(), recording.frameCount());
  assertNear(
    eyes(jointPosition(model, "leftEye", CROUCH), jointPosition(model, "rightEye", CROUCH)).distanceTo(headset),
    0,
    0.03,
  );
});

flow("the sample and a BVH motion are replayed, with as many trackers as are chosen", async (user) => {
  const { page } = user;
  const worn = () =>
    page.evaluate(
      () => studio.viewport.scene.getObjectByName("trackers")?.children.filter((one) => one.visible).length,
    );
  await user.dropAvatar();
  await user.tab("Replay");
  await user.click("Play the sample");
  await user.click("Pause");
  await user.open("wave.bvh", performanceBvh(1));
  await user.click("Pause");
  assert.equal(await worn(), 3);
  const three = await user.download();
  assert.equal(three.extractClip(0).frameCount(), Number(await user.fact("Frames")));
  await user.whileEditing(() => user.check("11"));
  await user.click("Pause");
  assert.equal(await worn(), 11);
  assert.notDeepEqual((await user.download()).encode(), three.encode());

  await user.open("still.bvh", performanceBvh(0));
  await user.frames(3);
  assert.equal(await page.locator(".clock").textContent(), "0.00 s");
  assert.ok((await user.joint("head")).y > 1.4);
});

flow("a player who faces away from +Z is seen from the front", async (user) => {
  const [, recording] = context.mannequinPerform(null, { frameRate: 30, duration: 1 });
  const times = new Float64Array(recording.frameCount());
  recording.getTimes(times, times.length);
  const half = new Quaternion(0, 1, 0, 0);
  const trackers = Array.from(times, (_, frame) => frameOf(recording, frame))
    .flat()
    .map(({ position: [x, y, z], rotation, flags }): Tracker => {
      return { position: [-x, y, -z], rotation: new Quaternion(...rotation).premultiply(half).toArray(), flags };
    });
  await user.dropAvatar();
  await user.open(
    "away.csv",
    context.recordingEncode(context.recordingCreate({ frameCount: times.length, times, trackers })),
  );
  await user.click("Pause");
  assert.ok((await user.viewedFrom(new Vector3(0, 0, -1))) > 0.8);
  await user.click("Front");
  assert.ok((await user.viewedFrom(new Vector3(0, 0, -1))) > 0.95);
});
