/** What a game asks of the solver and of packets, in WebAssembly. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Matrix4, Quaternion, Vector3 } from "three";
import * as vrrig from "vrrig";
import { TRANSFORM_FLOATS } from "../src/character.ts";
import { ROOT } from "../tools/site.ts";
import { assertNear, context } from "./support/library.ts";

const RATE = 60;
const EYE_HEIGHT = 1.62;
const [, skeleton] = context.mannequinCreate({ detail: 0 });
const jointCount = skeleton.jointCount();

/** Packs each pose that comes in, at a twentieth of a second after the last. */
const NATIVE_PACKER = `
#include <stdio.h>
#include <vrrig/vrrig.h>

int main(void)
{
    vrrig_context *context;
    vrrig_skeleton *skeleton;
    vrrig_packer *packer;
    vrrig_packet_desc desc;
    vrrig_transform pose[${jointCount}];
    uint8_t packet[VRRIG_MAX_PACKET_SIZE];
    uint64_t size;
    vrrig_packet_desc_init(&desc, sizeof desc);
    desc.fingers = 1;
    if (vrrig_context_create(NULL, &context, NULL) || vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, NULL) ||
        vrrig_packer_create(context, skeleton, &packer, NULL))
        return 1;
    for (int frame = 0; fread(pose, sizeof pose, 1, stdin) == 1; frame++) {
        desc.time = frame / 20.0;
        if (vrrig_packer_encode(packer, pose, ${jointCount}, &desc, packet, sizeof packet, &size, NULL))
            return 1;
        fwrite(packet, size, 1, stdout);
    }
}`;

function placeOf(bone: number, pose: Float32Array, root: vrrig.Transform): Vector3 {
  const matrices = new Float32Array(16 * jointCount);
  skeleton.getMatrices(pose, matrices, jointCount);
  const place = new Vector3().setFromMatrixPosition(new Matrix4().fromArray(matrices, 16 * bone));
  return place
    .multiplyScalar(root.scale[0])
    .applyQuaternion(new Quaternion(...root.rotation))
    .add(new Vector3(...root.position));
}

/** A player who stands still in their room, and is moved along -Z over ground that rises by so much a metre. */
function* travel(speed: number, gradient: number, seconds: number, more: Partial<vrrig.FrameDesc> = {}) {
  using solver = context.solverCreate(skeleton);
  const pose = new Float32Array(jointCount * TRANSFORM_FLOATS);
  solver.calibrate({ method: vrrig.CALIBRATE_HEIGHT, eyeHeight: EYE_HEIGHT });
  let status = solver.getStatus();
  for (let frame = 0; frame < seconds * RATE; frame++) {
    const [y, z] = [(gradient * speed * frame) / RATE, (-speed * frame) / RATE];
    const worn = [
      [0, EYE_HEIGHT, -0.08],
      [-0.25, 0.95, -0.2],
      [0.25, 0.95, -0.2],
    ];
    const trackers = Array.from({ length: vrrig.ROLE_COUNT }, (_, role): vrrig.Tracker => {
      const position = new Vector3(...(worn[role] ?? [])).add({ x: 0, y, z }).toArray();
      return { position, rotation: [0, 0, 0, 1], flags: worn[role] ? vrrig.TRACKED_BOTH : 0 };
    });
    const desc: Partial<vrrig.FrameDesc> = {
      deltaTime: 1 / RATE,
      trackers,
      stage: { position: [0, y, z], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
      locomotion: { support: vrrig.SUPPORT_GROUND, velocity: [0, gradient * speed, -speed], turn: 0 },
      hits: status.probes.map(({ origin: [x, , z] }) => ({
        point: [x, -gradient * z, z],
        normal: [0, 1, gradient],
      })) as vrrig.FrameDesc["hits"],
    };
    solver.step({ ...desc, ...more }, pose, jointCount);
    status = solver.getStatus();
    yield { pose, status };
  }
}

test("by stick the feet take steps, and a planted one stays on a slope", () => {
  const gradient = 0.4;
  let [landings, last] = [0, [new Vector3(), new Vector3()]];
  for (const { status } of [...travel(1.4, gradient, 5)].slice(RATE)) {
    assert.ok(status.feet.some(({ flags }) => flags & vrrig.FOOT_PLANTED));
    last = status.feet.map(({ position, flags }, side) => {
      const sole = new Vector3(...position);
      if (flags & vrrig.FOOT_LANDED) landings++;
      else if (flags & vrrig.FOOT_PLANTED && landings > 0)
        assertNear(sole.distanceTo(last[side] ?? sole) * RATE, 0, 0.03);
      if (flags & vrrig.FOOT_PLANTED) assertNear(sole.y, -gradient * sole.z, 0.02);
      return sole;
    });
  }
  assert.ok(landings >= 6 && landings <= 12, `${landings} steps in four seconds are no walk`);
});

test("a pinned hand stays where it is while the player backs away", () => {
  const pin = (weight: number): vrrig.Pin => ({ position: [-0.25, 1.1, -0.4], rotation: [0, 0, 0, 1], weight });
  const wristAfter = (seconds: number, weight: number) => {
    const { pose, status } = [...travel(-0.2, 0, seconds, { handPins: [pin(weight), pin(0)] })].at(-1) ?? assert.fail();
    return placeOf(vrrig.BONE_LEFT_HAND, pose, status.root);
  };
  assertNear(wristAfter(1.5, 1).distanceTo(wristAfter(0.5, 1)), 0, 0.01);
  assertNear(wristAfter(1.5, 1).distanceTo(new Vector3(...pin(1).position)), 0.08, 0.03);
  assertNear(wristAfter(1.5, 0).distanceTo(wristAfter(0.5, 0)), 0.2, 0.03);
});

test("packets are the native library's byte for byte, and give the pose back", () => {
  const [clip] = context.mannequinPerform(null, { frameRate: 20 });
  const poses = Array.from({ length: clip.frameCount() }, (_, frame) => {
    const pose = new Float32Array(jointCount * TRANSFORM_FLOATS);
    clip.getFrame(frame, pose, jointCount);
    return pose;
  });
  using packer = context.packerCreate(skeleton);
  const packets = poses.map((pose, frame) => packer.encode(pose, jointCount, { time: frame / 20, fingers: 1 }));

  const [libraries, program] = [join(ROOT, "build/lib"), join(ROOT, "build-web/pack")];
  mkdirSync(join(ROOT, "build-web"), { recursive: true });
  const linking = [`-L${libraries}`, `-Wl,-rpath,${libraries}`, "-lvrrig"];
  execFileSync("clang", [`-I${join(ROOT, "include")}`, "-xc", "-", ...linking, "-o", program], {
    input: NATIVE_PACKER,
  });
  const native = execFileSync(program, { input: Buffer.concat(poses.map(({ buffer }) => new Uint8Array(buffer))) });
  assert.equal(native.length, poses.length * vrrig.MAX_PACKET_SIZE);
  assert.deepEqual(Buffer.concat(packets), native);

  const [packet = assert.fail(), sent = assert.fail()] = [packets[30], poses[30]];
  const [pose, roots] = [new Float32Array(sent.length), new Array<vrrig.Transform>(1)];
  packer.decode(packet, packet.length, pose, jointCount, roots);
  const hand = placeOf(vrrig.BONE_RIGHT_HAND, sent, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  assertNear(placeOf(vrrig.BONE_RIGHT_HAND, pose, roots[0] ?? assert.fail()).distanceTo(hand), 0, 0.015);
  assert.throws(() => packer.decode(packet.with(20, ~(packet[20] ?? 0)), packet.length, pose, jointCount, roots), {
    code: vrrig.ERROR_DATA,
  });
});
