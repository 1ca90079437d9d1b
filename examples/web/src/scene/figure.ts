import * as THREE from "three";
import * as vrrig from "vrrig";
import { TRANSFORM_FLOATS } from "../character.ts";
import { Bones } from "./bones.ts";
import { dispose, disposeMaterial } from "./dispose.ts";
import type { Part } from "./materials.ts";

const CLAY = 0xdcdde3;
const HEAT = [0x44507f, 0x2f8fd6, 0x53d0a0, 0xffe066, 0xf2543d].map((colour) => new THREE.Color(colour));
const GOLDEN_SHARE = 0.618034;

/** Where a figure's handles come from: a model, or a sketch. It takes them over. */
export interface Source {
  mesh(): vrrig.Mesh | null;
  skeleton(): vrrig.Skeleton | null;
  weights(): vrrig.Weights | null;
}

export interface Look {
  parts?: Part[];
  /** Of what has no material. */
  colour?: number;
  skinning?: number;
}

export interface Rig {
  skeleton: vrrig.Skeleton;
  weights: vrrig.Weights;
  palette: vrrig.Palette;
  bones: Bones;
}

/** A character on the stage, in its model space. The library skins it, and three.js only draws the result. */
export class Figure extends THREE.Group {
  readonly body: THREE.Mesh;
  readonly rig: Rig | undefined;
  /** At rest. */
  readonly bounds: THREE.Box3;
  readonly vertexCount: number;
  private readonly rest: { positions: Float32Array; normals: Float32Array };
  private readonly materials: THREE.Material[];
  private readonly painted = new THREE.MeshStandardMaterial({
    vertexColors: true,
    roughness: 0.8,
    side: THREE.DoubleSide,
  });

  constructor(
    context: vrrig.Context,
    source: Source,
    { parts = [], colour = CLAY, skinning = vrrig.SKINNING_LINEAR }: Look,
  ) {
    super();
    using mesh = source.mesh();
    if (!mesh) throw new TypeError("there is no mesh to show");
    const geometry = createGeometry(mesh);
    this.materials = assignMaterials(geometry, parts, colour);
    this.body = new THREE.Mesh(geometry, this.materials);
    this.body.castShadow = true;
    this.body.frustumCulled = false;
    this.add(this.body);
    this.vertexCount = mesh.vertexCount();
    this.rest = { positions: this.floats("position").slice(), normals: this.floats("normal").slice() };
    this.bounds = new THREE.Box3().setFromArray(this.rest.positions);

    const [skeleton, weights] = [source.skeleton(), source.weights()];
    if (skeleton && weights) {
      const bones = new Bones(skeleton, this.size);
      bones.visible = false;
      this.rig = { skeleton, weights, bones, palette: context.paletteCreate(skeleton, skinning) };
      this.add(bones);
    }
  }

  /** The length of the box's diagonal. */
  get size(): number {
    return this.bounds.getSize(new THREE.Vector3()).length();
  }

  /** The rig, for a mode that needs one. */
  get rigged(): Rig {
    if (!this.rig) throw new TypeError("the character has no rig");
    return this.rig;
  }

  restPose(): Float32Array {
    const { skeleton } = this.rigged;
    const pose = new Float32Array(skeleton.jointCount() * TRANSFORM_FLOATS);
    skeleton.getRest(pose, skeleton.jointCount());
    return pose;
  }

  setPose(pose: Float32Array): void {
    const { skeleton, weights, palette, bones } = this.rigged;
    const [outPositions, outNormals] = [this.floats("position"), this.floats("normal")];
    palette.setPose(pose, skeleton.jointCount());
    palette.skin(weights, { vertexCount: this.vertexCount, ...this.rest, outPositions, outNormals });
    bones.setPose(skeleton, pose);
    const { geometry } = this.body;
    geometry.getAttribute("position").needsUpdate = geometry.getAttribute("normal").needsUpdate = true;
    geometry.boundingSphere = null;
  }

  /** Puts model space somewhere in the world. */
  place({ position, rotation, scale }: vrrig.Transform): void {
    this.position.fromArray(position);
    this.quaternion.fromArray(rotation);
    this.scale.fromArray(scale);
  }

  /** Back to how it was made. */
  reset(): void {
    this.place({ position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
    this.visible = this.body.visible = true;
    this.showMaterials();
    if (!this.rig) return;
    this.rig.bones.visible = false;
    this.setPose(this.restPose());
  }

  showMaterials(): void {
    this.body.material = this.materials;
  }

  /** Paints one joint's weights as a heat map or, without one, every joint's in a colour of its own. */
  showWeights(only?: number): void {
    const colours = new Float32Array(3 * this.vertexCount);
    const colour = new THREE.Color();
    if (only === undefined) {
      this.forEachWeight((vertex, joint, weight) => {
        colour.setHSL((joint * GOLDEN_SHARE) % 1, 0.72, 0.58, THREE.SRGBColorSpace);
        colour
          .multiplyScalar(weight)
          .add(new THREE.Color().fromArray(colours, 3 * vertex))
          .toArray(colours, 3 * vertex);
      });
    } else {
      this.shares((joint) => joint === only).forEach((share, vertex) => {
        const place = Math.min(share, 0.999) * (HEAT.length - 1);
        const [low = colour, high = colour] = HEAT.slice(Math.floor(place));
        colour.lerpColors(low, high, place % 1).toArray(colours, 3 * vertex);
      });
    }
    this.floats("color").set(colours);
    this.body.geometry.getAttribute("color").needsUpdate = true;
    this.body.material = this.painted;
  }

  /** For each vertex, the weight that some joints have on it together. */
  shares(counts: (joint: number) => boolean): Float32Array {
    const shares = new Float32Array(this.vertexCount);
    this.forEachWeight((vertex, joint, weight) => {
      if (counts(joint)) shares[vertex] = (shares[vertex] ?? 0) + weight;
    });
    return shares;
  }

  destroy(): void {
    dispose(this);
    [...this.materials, this.painted].forEach(disposeMaterial);
    for (const handle of [this.rig?.skeleton, this.rig?.weights, this.rig?.palette]) handle?.destroy();
  }

  private floats(attribute: string): Float32Array {
    return this.body.geometry.getAttribute(attribute).array as Float32Array;
  }

  private forEachWeight(visit: (vertex: number, joint: number, weight: number) => void): void {
    const { weights } = this.rigged;
    const influences = weights.influences();
    const joints = new Uint16Array(influences * this.vertexCount);
    const values = new Float32Array(joints.length);
    weights.getJoints(joints, this.vertexCount, 0);
    weights.getWeights(values, this.vertexCount, 0);
    values.forEach((weight, i) => weight > 0 && visit(Math.floor(i / influences), joints[i] ?? 0, weight));
  }
}

function createGeometry(mesh: vrrig.Mesh): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  const count = mesh.vertexCount();
  const copy = (name: string, attribute: number, width: number): void => {
    if (!mesh.hasAttribute(attribute)) return;
    const values = new Float32Array(count * width);
    mesh.getAttribute(attribute, values, count, 0);
    geometry.setAttribute(name, new THREE.BufferAttribute(values, width));
  };
  copy("position", vrrig.ATTRIBUTE_POSITION, 3);
  copy("normal", vrrig.ATTRIBUTE_NORMAL, 3);
  copy("uv", vrrig.ATTRIBUTE_UV, 2);
  geometry.setAttribute("color", new THREE.BufferAttribute(new Float32Array(3 * count), 3));
  const corners = new Uint32Array(3 * mesh.triangleCount());
  mesh.getTriangles(corners, mesh.triangleCount());
  geometry.setIndex(new THREE.BufferAttribute(corners, 1));
  if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
  return geometry;
}

/** Gives the geometry a group for each part. Parts that do not add up to the mesh are passed over. */
function assignMaterials(geometry: THREE.BufferGeometry, given: Part[], color: number): THREE.Material[] {
  const clay = new THREE.MeshStandardMaterial({ color, roughness: 0.62, side: THREE.DoubleSide });
  const triangleCount = (geometry.index?.count ?? 0) / 3;
  const complete = given.reduce((sum, part) => sum + part.triangleCount, 0) === triangleCount;
  let start = 0;
  return (complete ? given : [{ triangleCount, material: clay }]).map((part, index) => {
    geometry.addGroup(start, 3 * part.triangleCount, index);
    start += 3 * part.triangleCount;
    return part.material ?? clay;
  });
}
