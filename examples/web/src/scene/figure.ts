import * as THREE from "three";
import * as vrrig from "vrrig";
import { TRANSFORM_FLOATS, type Vector } from "../character.ts";
import { isHumanoid } from "../unsuitable.ts";
import { Bones } from "./bones.ts";
import { dispose, disposeMaterial } from "./dispose.ts";
import { assignMaterials, COLOUR_FLOATS, createGeometry } from "./geometry.ts";
import type { Part } from "./materials.ts";
import { Sway } from "./sway.ts";

const CLAY = 0xdcdde3;
const HEAT = [0x44507f, 0x2f8fd6, 0x53d0a0, 0xffe066, 0xf2543d].map((colour) => new THREE.Color(colour));
const GOLDEN_SHARE = 0.618034;

/** Where a figure's handles come from: a model, or a sketch. It takes them over. */
export interface Source {
  mesh(): vrrig.Mesh | null;
  skeleton(): vrrig.Skeleton | null;
  weights(): vrrig.Weights | null;
  extractSprings?(): vrrig.Springs;
}

export interface Look {
  parts?: Part[];
  /** Of what has no material. */
  colour?: number;
  skinning?: number;
  /** The way that it faces, unless its skeleton tells. Default +Z. */
  forward?: Vector | undefined;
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
  /** At rest: radians about +Y, from +Z to its front. */
  readonly heading: number;
  readonly vertexCount: number;
  readonly springCount: number = 0;
  /** False while a mode shows more than the figure, and looks after the camera itself. */
  isCentreStage = true;
  private readonly sway: Sway | undefined;
  /** The file's own, or white. */
  private readonly colours: Float32Array;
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
    { parts = [], colour = CLAY, skinning = vrrig.SKINNING_LINEAR, forward = [0, 0, 1] }: Look,
  ) {
    super();
    using mesh = source.mesh();
    if (!mesh) throw new TypeError("there is no mesh to show");
    const geometry = createGeometry(mesh);
    this.materials = assignMaterials(geometry, parts, colour);
    this.colours = (geometry.getAttribute("color").array as Float32Array).slice();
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
      using springs = source.extractSprings?.();
      this.springCount = springs?.count() ?? 0;
      if (springs && this.springCount > 0) this.sway = new Sway(context, springs, this.restPose());
    }
    this.heading = isHumanoid(skeleton) ? this.posedHeading : Math.atan2(forward[0], forward[2]);
  }

  /** The heading of a humanoid's hips as they are now, in model space. */
  get posedHeading(): number {
    const left = this.placeOf(vrrig.BONE_LEFT_UPPER_LEG).sub(this.placeOf(vrrig.BONE_RIGHT_UPPER_LEG));
    return Math.atan2(-left.z, left.x);
  }

  /** Where a humanoid bone's joint is now, in model space. */
  placeOf(bone: number): THREE.Vector3 {
    const { skeleton, bones } = this.rigged;
    return bones.joints[skeleton.findBone(bone)]?.clone() ?? new THREE.Vector3();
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

  /** Where there are springs, the skin follows in swing(). */
  setPose(pose: Float32Array): void {
    if (!this.sway) return this.skin(pose);
    this.sway.hold(pose);
    this.rigged.bones.setPose(this.rigged.skeleton, pose);
  }

  /** Call it last in each frame. True while the springs move. */
  swing(seconds: number): boolean {
    const { position, quaternion, scale, sway } = this;
    const placement = { position: position.toArray(), rotation: quaternion.toArray(), scale: scale.toArray() };
    if (!sway?.advance(placement, seconds)) return false;
    this.skin(sway.pose);
    return true;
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
    this.visible = this.body.visible = this.isCentreStage = true;
    this.showMaterials();
    if (!this.rig) return;
    this.rig.bones.visible = false;
    this.sway?.stop();
    this.skin(this.restPose());
  }

  showMaterials(): void {
    this.paint(this.colours);
    this.body.material = this.materials;
  }

  /** Paints one joint's weights as a heat map or, without one, every joint's in a colour of its own. */
  showWeights(only?: number): void {
    const colours = new Float32Array(COLOUR_FLOATS * this.vertexCount);
    const colour = new THREE.Color();
    if (only === undefined) {
      this.forEachWeight((vertex, joint, weight) => {
        colour.setHSL((joint * GOLDEN_SHARE) % 1, 0.72, 0.58, THREE.SRGBColorSpace);
        colour
          .multiplyScalar(weight)
          .add(new THREE.Color().fromArray(colours, COLOUR_FLOATS * vertex))
          .toArray(colours, COLOUR_FLOATS * vertex);
      });
    } else {
      const shares = new Float32Array(this.vertexCount);
      this.forEachWeight((vertex, joint, weight) => joint === only && (shares[vertex] = weight));
      shares.forEach((share, vertex) => {
        const place = Math.min(share, 0.999) * (HEAT.length - 1);
        const [low = colour, high = colour] = HEAT.slice(Math.floor(place));
        colour.lerpColors(low, high, place % 1).toArray(colours, COLOUR_FLOATS * vertex);
      });
    }
    this.paint(colours);
    this.body.material = this.painted;
  }

  /** The distances at which a ray passes through the skin, either way, nearest first. */
  depthsAlong(ray: THREE.Raycaster): number[] {
    return ray.intersectObject(new THREE.Mesh(this.body.geometry, this.painted)).map(({ distance }) => distance);
  }

  destroy(): void {
    dispose(this);
    [...this.materials, this.painted].forEach(disposeMaterial);
    for (const handle of [this.rig?.skeleton, this.rig?.weights, this.rig?.palette, this.sway]) handle?.destroy();
  }

  private skin(pose: Float32Array): void {
    const { skeleton, weights, palette, bones } = this.rigged;
    const [outPositions, outNormals] = [this.floats("position"), this.floats("normal")];
    palette.setPose(pose, skeleton.jointCount());
    palette.skin(weights, { vertexCount: this.vertexCount, ...this.rest, outPositions, outNormals });
    bones.setPose(skeleton, pose);
    const { geometry } = this.body;
    geometry.getAttribute("position").needsUpdate = geometry.getAttribute("normal").needsUpdate = true;
    geometry.boundingSphere = null;
  }

  private paint(colours: Float32Array): void {
    this.floats("color").set(colours);
    this.body.geometry.getAttribute("color").needsUpdate = true;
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
