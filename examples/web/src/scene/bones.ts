import * as THREE from "three";
import { NONE, type Skeleton } from "vrrig";

const MATRIX_FLOATS = 16;
const UP = new THREE.Vector3(0, 1, 0);

/** A skeleton, drawn over whatever is in front of it. */
export class Bones extends THREE.InstancedMesh {
  /** Each joint's place in model space. */
  readonly joints: THREE.Vector3[];
  /** Each joint's parent, if that deforms: the nodes above a body are no bones. */
  private readonly parents: number[];
  private readonly matrices: Float32Array;
  private readonly widest: number;

  constructor(skeleton: Skeleton, bodySize: number) {
    const count = skeleton.jointCount();
    const look = { color: 0xffc857, emissive: 0x4a3000, flatShading: true, transparent: true, depthTest: false };
    super(createBone(), new THREE.MeshLambertMaterial(look), count);
    this.renderOrder = 2;
    this.frustumCulled = false;
    this.widest = bodySize / 90;
    this.matrices = new Float32Array(count * MATRIX_FLOATS);
    this.joints = Array.from({ length: count }, () => new THREE.Vector3());
    this.parents = this.joints.map((_, joint) => {
      const parent = skeleton.jointParent(joint);
      return parent !== NONE && skeleton.jointDeforms(parent) ? parent : NONE;
    });
    this.setPose(skeleton, null);
  }

  /** The skeleton is the constructor's, or has the same joints in other places. */
  setPose(skeleton: Skeleton, pose: Float32Array | null): void {
    skeleton.getMatrices(pose, this.matrices, this.joints.length);
    const [matrix, turn, along, size] = [
      new THREE.Matrix4(),
      new THREE.Quaternion(),
      new THREE.Vector3(),
      new THREE.Vector3(),
    ];
    this.joints.forEach((place, joint) => {
      place.setFromMatrixPosition(matrix.fromArray(this.matrices, joint * MATRIX_FLOATS));
      const start = this.joints[this.parents[joint] ?? NONE] ?? place;
      const length = along.subVectors(place, start).length();
      const width = Math.min(length / 8, this.widest);
      turn.setFromUnitVectors(UP, along.normalize());
      this.setMatrixAt(joint, matrix.compose(start, turn, size.set(width, length, width)));
    });
    this.instanceMatrix.needsUpdate = true;
  }
}

/** The rigger's octahedron, from the origin to y = 1. */
function createBone(): THREE.BufferGeometry {
  return new THREE.LatheGeometry([new THREE.Vector2(0, 0), new THREE.Vector2(1, 0.18), new THREE.Vector2(0, 1)], 4);
}
