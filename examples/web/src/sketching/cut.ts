import { Scissors } from "lucide";
import { CUT_SHARP, CUT_SMOOTH } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { ScreenPoint } from "../scene/viewport.ts";
import { Choice, note, section } from "../ui/controls.ts";
import type { Hit } from "./shapes.ts";
import { type Bench, onStroke, type Tool } from "./tool.ts";

/** How many places along a stroke are tried for a shape. */
const PROBES = 48;

export class CutTool implements Tool {
  readonly label = "Cut";
  readonly icon = Scissors;
  private readonly style = new Choice("Ends", [
    { value: CUT_SMOOTH, label: "Smooth" },
    { value: CUT_SHARP, label: "Sharp" },
  ]);
  readonly options = section("Cut", this.style.element, note("Draw a line across a limb."));
  private readonly bench: Bench;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  takeUp(cleanup: Cleanup): void {
    onStroke(this.bench.viewport, cleanup, true, ([from, to]) => from && to && this.cut(from, to));
  }

  private cut(from: ScreenPoint, to: ScreenPoint): void {
    const { sketch, shapes, viewport, notices } = this.bench;
    const hit = this.findLimb(from, to);
    if (!hit) return notices.warn("That line crosses no shape.");
    const normal = viewport.pick(from).ray.direction.cross(viewport.pick(to).ray.direction);
    // The longer part keeps its number, and so its colour.
    const middle = shapes.figures[hit.shape]?.body.geometry.boundingSphere?.center;
    if (middle && middle.clone().sub(hit.point).dot(normal) > 0) normal.negate();
    sketch.cut({ shape: hit.shape, style: this.style.value, point: hit.point.toArray(), normal: normal.toArray() });
    this.bench.edited("cut a shape");
  }

  /** The middle of the first stretch of the stroke that lies on a shape. */
  private findLimb(from: ScreenPoint, to: ScreenPoint): Hit | undefined {
    const stretch: Hit[] = [];
    for (let probe = 0; probe <= PROBES; probe++) {
      const mix = (axis: keyof ScreenPoint) => from[axis] + ((to[axis] - from[axis]) * probe) / PROBES;
      const hit = this.bench.shapes.hit(this.bench.viewport.pick({ clientX: mix("clientX"), clientY: mix("clientY") }));
      if (stretch[0] && hit?.shape !== stretch[0].shape) break;
      if (hit) stretch.push(hit);
    }
    return stretch[Math.floor(stretch.length / 2)];
  }
}
