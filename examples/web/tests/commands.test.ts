/** Whatever the native command writes as a VRM is an avatar to @pixiv/three-vrm. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { type VRM, type VRMHumanBoneName, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Box3, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const COMMAND = resolve(process.env.VRRIG_BUILD_DIR ?? "../../build", "bin/vrrig");
const folder = mkdtempSync(join(tmpdir(), "vrrig-"));

function run(line: string) {
  return spawnSync(COMMAND, line.split(" "), { cwd: folder, encoding: "utf8" });
}

function vrrig(line: string): string {
  const { status, stdout, stderr } = run(line);
  assert.equal(status, 0, `${line}: ${stderr}`);
  return stdout;
}

interface Asset {
  scenes: { nodes: number[] }[];
  nodes: object[];
  extensionsUsed: string[];
  extensions: Record<string, unknown>;
}

/** Turned to face -Z, with the map as VRM 0.x has it. Written here, so that our writer has no part in it. */
function writeVersion0(from: string, to: string): void {
  const asset = JSON.parse(readFileSync(join(folder, from), "utf8")) as Asset;
  const bones = (JSON.parse(vrrig(`info ${from} --json`)) as { joints: { name: string; bone?: string }[] }).joints;
  const humanBones = bones
    .filter(({ bone }) => bone && !bone.includes("Thumb"))
    .map(({ name, bone }) => ({ bone, node: asset.nodes.findIndex((node) => "name" in node && node.name === name) }));
  asset.nodes.push({ rotation: [0, 1, 0, 0], children: asset.scenes[0]?.nodes });
  asset.scenes = [{ nodes: [asset.nodes.length - 1] }];
  asset.extensionsUsed = ["VRM"];
  asset.extensions = { VRM: { specVersion: "0.0", meta: {}, humanoid: { humanBones } } };
  writeFileSync(join(folder, "old.gltf"), JSON.stringify(asset));
  vrrig(`convert old.gltf -o ${to}`);
}

async function load(name: string): Promise<VRM> {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(join(folder, name))).buffer, "");
  const vrm = gltf.userData.vrm as VRM | undefined;
  assert.ok(vrm, "three-vrm found no avatar");
  vrm.scene.updateMatrixWorld();
  return vrm;
}

/** It stands upright in a T-pose at a human size, with its skin on its bones. */
function assertAvatar(vrm: VRM, version: "0" | "1"): void {
  const at = (bone: VRMHumanBoneName) =>
    vrm.humanoid.getRawBoneNode(bone)?.getWorldPosition(new Vector3()) ?? assert.fail(bone);
  const left = new Vector3(version === "0" ? -1 : 1, 0, 0);
  assert.equal(vrm.meta.metaVersion, version);
  assert.ok(at("leftHand").sub(at("leftUpperArm")).angleTo(left) < 0.1, "the left arm is not out");
  assert.ok(at("rightUpperArm").sub(at("rightHand")).angleTo(left) < 0.1, "the right arm is not out");
  assert.ok(
    at("head")
      .sub(at("hips"))
      .angleTo(new Vector3(0, 1, 0)) < 0.2,
    "it is not upright",
  );

  const box = new Box3().setFromObject(vrm.scene, true);
  assert.ok(Math.abs(box.min.y) < 0.05 && box.max.y > 1.5 && box.max.y < 2, `it reaches ${box.max.y} m`);
  assert.ok(box.containsPoint(at("leftHand")) && box.containsPoint(at("rightHand")), "the skin is not in a T-pose");
  for (const { node } of version === "0" ? Object.values(vrm.humanoid.rawHumanBones) : [])
    assert.ok(node.getWorldQuaternion(new Quaternion()).angleTo(new Quaternion()) < 0.01, `${node.name} is turned`);
}

/** Each is run on a GLB, on a VRM 1.0 and on a VRM 0.x, which stand in for AVATAR. */
const LINES = [
  "rig AVATAR",
  "rig AVATAR --axes model",
  "bind AVATAR --weights heat",
  "twist AVATAR --upper-arm-joints 1",
  "weights import AVATAR weights.csv",
  "track AVATAR trackers.csv",
  "convert AVATAR",
  "retarget AVATAR avatar.glb --springs",
  "edit AVATAR --axes model",
  "edit AVATAR --axes bone",
  "edit AVATAR --t-pose --names unity --height 1.6",
  "paint AVATAR --smooth 0.02",
  "transfer AVATAR AVATAR",
  "pose AVATAR steps.json",
  "reshape AVATAR --height 1.9",
  "lod AVATAR",
];

/** These write no model, or none that can be a humanoid. */
const OTHERS = ["info", "simulate", "evaluate", "demo", "render", "parts", "body", "sketch"];

void describe("the command's avatars", { skip: !existsSync(COMMAND) && "the command is not built" }, () => {
  before(() => {
    vrrig("demo -o .");
    vrrig("rig mannequin.glb --twist 0 -o dense.glb");
    vrrig("lod dense.glb --ratio 0.1 -o a-pose.glb");
    vrrig("convert a-pose.glb -o new.vrm");
    vrrig("edit a-pose.glb --t-pose -o t-pose.gltf");
    writeVersion0("t-pose.gltf", "old.vrm");
    writeFileSync(join(folder, "steps.json"), '[{"key": true}, {"move": "hips", "by": [0, -0.2, 0]}, {"key": 1}]');
  });
  after(() => {
    rmSync(folder, { recursive: true });
  });

  void test("every command is tried", () => {
    const commands = Array.from(vrrig("--help").matchAll(/^ {2}(\w+) /gm), ([, name]) => name);
    assert.deepEqual(new Set(commands), new Set([...OTHERS, ...LINES.map((line) => line.split(" ")[0])]));
  });

  for (const avatar of ["a-pose.glb", "new.vrm", "old.vrm"]) {
    for (const line of LINES.map((each) => each.replaceAll("AVATAR", avatar))) {
      void test(line, async () => {
        if (line.startsWith("weights")) vrrig(`weights export ${avatar} -o weights.csv`);
        vrrig(`${line} -o out.vrm`);
        assertAvatar(await load("out.vrm"), avatar === "old.vrm" ? "0" : "1");
      });
    }
  }

  void test("one in millimetres along Z is stood up and scaled", async () => {
    vrrig("convert mannequin.glb --unit 1000 --up z -o lying.glb");
    vrrig("rig lying.glb -o out.vrm");
    assertAvatar(await load("out.vrm"), "1");
  });

  void test("a rig that is no humanoid is refused", () => {
    writeFileSync(join(folder, "fin.json"), '[{"draw": "fin", "points": [[0, 0], [1, 0], [1, 0.3], [0, 0.3]]}]');
    for (const line of ["rig new.vrm --template none", "rig old.vrm --template none", "sketch fin.json"]) {
      assert.match(run(`${line} -o refused.vrm`).stderr, /not a humanoid/);
      assert.ok(!existsSync(join(folder, "refused.vrm")));
    }
  });
});
