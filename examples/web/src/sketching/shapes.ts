import * as THREE from "three";
import { type Context, SKINNING_DUAL_QUAT, type Sketch } from "vrrig";
import { Figure } from "../scene/figure.ts";

const COLOURS = [0xf2a477, 0x7fc8c0, 0xb9a3ee, 0xf0d078, 0x8fb8f2, 0xee93ad, 0xa9d486];

export interface Hit {
  shape: number;
  point: THREE.Vector3;
}

/** A sketch's shapes on the stage, each in its own colour. */
export class Shapes extends THREE.Group {
  figures: Figure[] = [];
  private readonly context: Context;
  private readonly sketch: Sketch;

  constructor(context: Context, sketch: Sketch) {
    super();
    this.context = context;
    this.sketch = sketch;
  }

  /** Call it after any edit. */
  rebuild(): void {
    const { sketch } = this;
    this.destroy();
    this.figures = Array.from({ length: sketch.shapeCount() }, (_, shape) => {
      const source = {
        mesh: () => sketch.mesh(shape),
        skeleton: () => sketch.skeleton(shape),
        weights: () => sketch.weights(shape),
      };
      const look = { skinning: SKINNING_DUAL_QUAT, colour: COLOURS[shape % COLOURS.length] };
      const figure = new Figure(this.context, source, look);
      figure.setPose(this.poseOf(shape, figure));
      this.add(figure);
      return figure;
    });
  }

  poseOf(shape: number, figure: Figure): Float32Array {
    const pose = figure.restPose();
    this.sketch.getPose(shape, pose, figure.rigged.skeleton.jointCount());
    return pose;
  }

  hit(caster: THREE.Raycaster): Hit | undefined {
    const bodies: THREE.Object3D[] = this.figures.map(({ body }) => body);
    const [nearest] = caster.intersectObjects(bodies);
    return nearest && { shape: bodies.indexOf(nearest.object), point: nearest.point };
  }

  destroy(): void {
    for (const figure of this.figures.splice(0)) figure.destroy();
  }
}
