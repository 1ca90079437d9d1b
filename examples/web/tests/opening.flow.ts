import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { Matrix4, Vector3 } from "three";
import { ROOT } from "../tools/site.ts";
import { assertNear } from "./support/library.ts";
import { glbOf, mannequinShape, vrm0Mannequin } from "./support/models.ts";
import { flow, type User } from "./support/user.ts";

const [RED, GREEN, BLUE] = [0, 1, 2];
const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const OBJ = "mtllib square.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n";
const MTL = "newmtl paint\nKd 1 1 1\nmap_Kd Textures\\Paint.png\n";

/** One pixel of a primary colour. */
function png(channel: number): Buffer {
  const chunk = (kind: string, data: Uint8Array) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(kind), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const row = Buffer.alloc(4).fill(255, channel + 1, channel + 2);
  const header = Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 0]);
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(row)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Two squares, one above the other, with a mesh each. The lower has a texture, and the upper has vertex colours. */
function twoSquares(): { gltf: string; bin: Uint8Array } {
  const corners = [0, 1, 2, 0, 2, 3].flatMap((corner) => SQUARE.slice(3 * corner, 3 * corner + 3));
  const floats = new Float32Array([...corners, ...corners.map((_, i) => Number(i % 3 === RED))]);
  const accessor = (byteOffset: number, type: string) => ({
    bufferView: 0,
    byteOffset,
    type,
    componentType: 5126,
    count: 6,
  });
  const asset = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { mesh: 1, translation: [0, 1, 0] }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, material: 0 }] },
      { primitives: [{ attributes: { POSITION: 0, COLOR_0: 1 } }] },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "textures/my%20paint.png" }],
    accessors: [{ ...accessor(0, "VEC3"), min: [0, 0, 0], max: [1, 1, 0] }, accessor(72, "VEC3"), accessor(0, "VEC2")],
    bufferViews: [{ buffer: 0, byteLength: floats.byteLength, byteStride: 12 }],
    buffers: [{ uri: "squares.bin", byteLength: floats.byteLength }],
  };
  return { gltf: JSON.stringify(asset), bin: new Uint8Array(floats.buffer) };
}

async function assertColour(user: User, height: number, channel: number): Promise<void> {
  const colour = await user.colourAt(new Vector3(0.5, height, 0));
  const [strongest = 0] = colour.splice(channel, 1);
  assert.ok(strongest > 2 * Math.max(...colour) + 30, `${strongest} beside ${colour.join(" and ")}`);
}

/** A real drag from outside the browser, which alone can bring a folder. */
async function dropFolder(user: User, files: Record<string, Uint8Array | string>): Promise<void> {
  const folder = join(ROOT, "build-web/dropped");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const session = await user.page.context().newCDPSession(user.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

flow("a model opens with the files that it names, and its textures and vertex colours are drawn", async (user) => {
  const { page } = user;
  await user.open("square.obj", OBJ, { "paint.png": png(GREEN), "square.mtl": MTL });
  await assertColour(user, 0.5, GREEN);
  assert.equal(await page.locator(".notice").count(), 0);
  await user.open("square.obj", OBJ);
  await page.locator(".notice.warning", { hasText: "square.mtl" }).waitFor();

  const { gltf, bin } = twoSquares();
  await user.drop("squares.gltf", gltf);
  await page.getByRole("alert").filter({ hasText: "squares.bin" }).waitFor();
  await user.screenshot("missing file");
  await user.whileEditing(() =>
    dropFolder(user, { "squares.gltf": gltf, "squares.bin": bin, "textures/my paint.png": png(BLUE) }),
  );
  await assertColour(user, 0.5, BLUE);
  await assertColour(user, 1.5, RED);
  await user.download();

  await user.drop("paint.png", png(RED));
  await user.see("paint.png belongs to a model");
  await user.drop("hero.fbx", "Kaydara FBX Binary  \0");
  await user.see("cannot read FBX. Export GLB");
  await user.tab("Sketch");
  await user.drop("notes.txt", "Remember the milk.");
  await page.getByRole("alert").waitFor();
  assert.equal(await user.chosenTab(), "Sketch");
});

flow("a Z-up model is stood up, and one that faces -Z is seen from its front", async (user) => {
  const height = () => user.page.evaluate(() => studio.figure.bounds.max.y - studio.figure.bounds.min.y);
  await user.drop("z-up.glb", glbOf(mannequinShape(new Matrix4().makeRotationX(Math.PI / 2))));
  await user.see("has been stood up");
  assertNear(await height(), 1.75, 0.01);
  await user.whileEditing(() => user.click("Lay it back"));
  assert.ok((await height()) < 0.5);
  await user.whileEditing(() => user.click("Tip it"));
  await user.whileEditing(() => user.click("Auto-rig"));
  assertNear((await user.joint("head")).y, 1.58, 0.08);
  assert.ok((await user.joint("leftHand")).x > 0.4);

  await user.tab("Pose");
  await user.drag("leftWrist", -10, -150);
  const { x, y, z } = await user.joint("leftHand");
  await user.tab("Rig");
  await user.whileEditing(() => user.click("Turn it"));
  await user.tab("Pose");
  assertNear((await user.joint("leftHand")).distanceTo(new Vector3(-z, y, x)), 0, 1e-3);

  await user.open("old.vrm", vrm0Mannequin());
  assert.ok((await user.joint("leftHand")).x < -0.4);
  assert.ok((await user.viewedFrom(new Vector3(0, 0, -1))) > 0.8);
  await user.click("Front");
  assertNear(await user.viewedFrom(new Vector3(0, 0, -1)), 1, 1e-3);
});
