import assert from "node:assert/strict";
import { Vector3 } from "three";
import { ROLE_COUNT, ROLE_HEAD, type Tracker } from "vrrig";
import { assertNear, context, jointPosition } from "./support/library.ts";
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
  const model = await user.download();
  assert.equal(model.extractClip(0).frameCount(), recording.frameCount());
  assertNear(
    eyes(jointPosition(model, "leftEye", CROUCH), jointPosition(model, "rightEye", CROUCH)).distanceTo(headset),
    0,
    0.03,
  );
});

flow("the sample and a BVH motion are replayed", async (user) => {
  await user.dropAvatar();
  await user.tab("Replay");
  await user.click("Play the sample");
  await user.click("Pause");
  const [clip] = context.mannequinPerform(null, { frameRate: 30, duration: 1 });
  await user.drop("wave.bvh", context.bvhEncode(context.mannequinCreate({ detail: 0 })[1], clip));
  await user.see("wave.bvh");
  await user.click("Pause");
  assert.equal((await user.download()).extractClip(0).frameCount(), clip.frameCount());
});
