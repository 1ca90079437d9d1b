/** The files that the tests drop. */
import { BoxGeometry, type BufferGeometry, CapsuleGeometry, Matrix4, Vector3 } from "three";
import { ATTRIBUTE_POSITION, type Mesh, type Model } from "vrrig";
import { MANNEQUIN } from "../../src/character.ts";
import { context } from "./library.ts";

export interface Shape {
  positions: number[];
  indices: number[];
}

export interface Asset {
  nodes: { name: string }[];
  extensionsUsed: string[];
  extensions: Record<string, unknown>;
}

export function mannequinShape(placed = new Matrix4()): Shape {
  const [body] = context.mannequinCreate({ ...MANNEQUIN, detail: 0 });
  const [points, corners] = [new Float32Array(3 * body.vertexCount()), new Uint32Array(3 * body.triangleCount())];
  body.getAttribute(ATTRIBUTE_POSITION, points, body.vertexCount(), 0);
  body.getTriangles(corners, body.triangleCount());
  for (let i = 0; i < points.length; i += 3) new Vector3().fromArray(points, i).applyMatrix4(placed).toArray(points, i);
  return { positions: [...points], indices: [...corners] };
}

function join(parts: BufferGeometry[], { positions, indices }: Shape = { positions: [], indices: [] }): Shape {
  for (const part of parts) {
    indices.push(...Array.from(part.index?.array ?? [], (index) => index + positions.length / 3));
    positions.push(...part.getAttribute("position").array);
  }
  return { positions, indices };
}

export function meshOf({ positions, indices }: Shape): Mesh {
  const counts = { vertexCount: positions.length / 3, triangleCount: indices.length / 3 };
  return context.meshCreate({ ...counts, positions, indices: new Uint32Array(indices) });
}

export function glbOf(shape: Shape): Uint8Array {
  return context.modelCreate(meshOf(shape)).encode();
}

export function cubeShape(): Shape {
  return join([new BoxGeometry(1, 1, 1, 4, 4, 4)]);
}

export function horseShape(): Shape {
  const limb = (radius: number, length: number) => new CapsuleGeometry(radius, length, 3, 8, 6);
  const legs = [-0.15, 0.15].flatMap((x) => [-0.5, 0.5].map((z) => limb(0.07, 0.85).translate(x, 0.5, z)));
  const trunk = limb(0.27, 0.95)
    .rotateX(Math.PI / 2)
    .translate(0, 1.1, 0);
  const neck = limb(0.13, 0.5).rotateX(0.7).translate(0, 1.45, 0.75);
  const head = limb(0.1, 0.3).rotateX(2).translate(0, 1.62, 1.1);
  const tail = limb(0.04, 0.5).rotateX(0.6).translate(0, 1, -0.88);
  return join([trunk, neck, head, tail, ...legs]);
}

export function pigtailedShape(): Shape {
  const tail = (side: number) =>
    new CapsuleGeometry(0.04, 0.7, 3, 8, 8).rotateZ(0.2 * side).translate(0.15 * side, 1.33, -0.11);
  return join([tail(1), tail(-1)], mannequinShape());
}

/** Rigged from a bare mesh, with the defaults. */
export function rigged(shape: Shape): Model {
  const model = context.modelCreate(meshOf(shape));
  model.rig(null, null);
  return model;
}

/** The mannequin with its true rig, facing -Z as that version has it. */
export function vrm0Mannequin(): Uint8Array {
  const [mesh, skeleton, weights] = context.mannequinCreate({ detail: 0 });
  const model = context.modelCreate(mesh);
  model.setRig(skeleton, weights, null);
  model.turn([0, 1, 0], [0, 0, -1]);
  return editAsset(model.encode(), (asset) => {
    const named = asset.nodes.map(({ name }, node) => ({ bone: name, node }));
    const humanBones = named.filter(({ bone }) => skeleton.findJoint(bone) >= 0 && !/Thumb|End|Tip/i.test(bone));
    asset.extensionsUsed = ["VRM"];
    asset.extensions = { VRM: { specVersion: "0.0", meta: {}, humanoid: { humanBones } } };
  });
}

export function editAsset(glb: Uint8Array, edit: (asset: Asset) => void): Uint8Array {
  const end = 20 + Buffer.from(glb).readUInt32LE(12);
  const asset = JSON.parse(Buffer.from(glb.subarray(20, end)).toString()) as Asset;
  edit(asset);
  const text = JSON.stringify(asset);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const file = Buffer.concat([glb.subarray(0, 20), json, glb.subarray(end)]);
  file.writeUInt32LE(file.length, 8);
  file.writeUInt32LE(json.length, 12);
  return new Uint8Array(file);
}

/** The mannequin's performance as BVH. With no time it is one frame of the rest pose. */
export function performanceBvh(seconds: number): Uint8Array {
  const clip = seconds > 0 ? context.mannequinPerform(null, { frameRate: 30, duration: seconds })[0] : null;
  return context.bvhEncode(context.mannequinCreate({ detail: 0 })[1], clip);
}
