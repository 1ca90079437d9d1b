import { Pencil } from "lucide";
import * as THREE from "three";
import { OUTLINE_THICKENED, OUTLINE_UNCROSSED } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { ScreenPoint } from "../scene/viewport.ts";
import { centimetres, note, percent, section, slider } from "../ui/controls.ts";
import { type Bench, onStroke, type Tool } from "./tool.ts";

/** Every outline lies in the plane through this point that faces the camera. */
export const CENTRE = new THREE.Vector3(0, 0.7, 0);

export class DrawTool implements Tool {
  readonly label = "Draw";
  readonly icon = Pencil;
  readonly options: HTMLElement;
  private readonly bench: Bench;
  private readonly settings = { depth: 1, maxBoneLength: 0.25 };

  constructor(bench: Bench) {
    this.bench = bench;
    const { settings } = this;
    const depth = { min: 0.2, max: 1.6, step: 0.05, value: settings.depth, format: percent };
    const bone = { min: 0.1, max: 1, step: 0.05, value: settings.maxBoneLength, format: centimetres };
    this.options = section(
      "Draw",
      note("Draw an outline, and it swells into a shape with bones. The right button turns the view."),
      slider("Thickness", depth, (share) => (settings.depth = share)),
      slider("Longest bone", bone, (metres) => (settings.maxBoneLength = metres)),
    );
  }

  takeUp(cleanup: Cleanup): void {
    onStroke(this.bench.viewport, cleanup, false, (stroke) => this.draw(stroke));
  }

  private draw(stroke: ScreenPoint[]): void {
    const { sketch, viewport, notices } = this.bench;
    const facing = viewport.camera.quaternion;
    const points = stroke.flatMap((pointer) => {
      const { x, y } = viewport.unproject(pointer, CENTRE).sub(CENTRE).applyQuaternion(facing.clone().invert());
      return [x, y];
    });
    const repairs = new Uint32Array(1);
    const plane = { position: CENTRE.toArray(), rotation: facing.toArray() };
    sketch.draw({ points, pointCount: stroke.length, ...this.settings, ...plane }, repairs);
    this.bench.edited("draw a shape");

    const [repaired = 0] = repairs;
    if (repaired & OUTLINE_THICKENED) notices.done("The outline pinched, and was widened to hold together.");
    else if (repaired & OUTLINE_UNCROSSED)
      notices.done("The outline crossed itself, so all that it surrounds was taken.");
  }
}
