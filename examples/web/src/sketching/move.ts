import { FlipHorizontal2, Move, RotateCw, Trash2 } from "lucide";
import * as THREE from "three";
import type { Poser } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import { dragHandle, markersOf } from "../posing/handles.ts";
import { handlesOf } from "../posing/stance.ts";
import type { Figure } from "../scene/figure.ts";
import { Markers } from "../scene/markers.ts";
import { button, Choice, note, row, section } from "../ui/controls.ts";
import { CENTRE } from "./draw.ts";
import type { Bench, Tool } from "./tool.ts";

/** Places and bends shapes by the same handles as pose a character. */
export class MoveTool implements Tool {
  readonly label = "Move";
  readonly icon = Move;
  readonly options: HTMLElement;
  private readonly bench: Bench;
  private readonly turning = new Choice("Dragging a shape", [
    { value: false, label: "Slide", icon: Move },
    { value: true, label: "Turn", icon: RotateCw },
  ]);
  private readonly mirror = button("Mirror", FlipHorizontal2, () => this.mirrorChosen());
  private readonly remove = button("Delete", Trash2, () => this.removeChosen());
  /** A shape. */
  private chosen = 0;

  constructor(bench: Bench) {
    this.bench = bench;
    this.options = section(
      "Move",
      this.turning.element,
      note("The yellow handle carries a shape, and the others bend it."),
      row(this.mirror, this.remove),
      note("These two take the ringed shape. Its mirror image is added across the middle of the view."),
    );
  }

  takeUp(cleanup: Cleanup): void {
    const { figures } = this.bench.shapes;
    this.chosen = Math.max(0, Math.min(this.chosen, figures.length - 1));
    this.mirror.disabled = this.remove.disabled = figures.length === 0;
    const redraws = figures.map((figure, shape) =>
      this.addHandles(figure, shape, cleanup, () => redraws.forEach((redraw) => redraw())),
    );
    redraws.forEach((redraw) => redraw());
  }

  /** Gives the call that draws them. */
  private addHandles(figure: Figure, shape: number, cleanup: Cleanup, redrawAll: () => void): () => void {
    const { sketch, shapes, viewport } = this.bench;
    const pose = shapes.poseOf(shape, figure);
    const jointCount = figure.rigged.skeleton.jointCount();
    const poser = cleanup.keep(this.createPoser(figure, pose));
    const listener = {
      moved: () => {
        poser.getPose(pose, jointCount);
        figure.setPose(pose);
        redrawAll();
      },
      released: () => {
        sketch.setPose(shape, pose, jointCount, 0);
        this.bench.edited("move a shape");
      },
    };
    const markers = new Markers(viewport, {
      press: (handle, press) => {
        this.chosen = shape;
        redrawAll();
        return dragHandle(poser, handle, press, this.turning.value, listener);
      },
    });
    cleanup.keep(markers);
    return () => {
      const handles = markersOf(poser, figure, shape === this.chosen ? 0 : undefined);
      markers.set(handles.map((marker) => ({ ...marker, label: `Shape ${shape + 1}, ${marker.label}` })));
    };
  }

  /** A loose shape stands on nothing, so none of its ends is pinned. */
  private createPoser(figure: Figure, pose: Float32Array): Poser {
    const { skeleton } = figure.rigged;
    const poser = this.bench.context.poserCreate(skeleton);
    handlesOf(poser).forEach(({ pinned }, handle) => pinned && poser.pin(handle, 0));
    poser.setPose(pose, skeleton.jointCount());
    return poser;
  }

  private mirrorChosen(): void {
    const right = new THREE.Vector3(1, 0, 0).applyQuaternion(this.bench.viewport.camera.quaternion);
    this.bench.sketch.copy(this.chosen, [...right, right.dot(CENTRE)]);
    this.bench.edited("mirror a shape");
  }

  private removeChosen(): void {
    this.bench.sketch.remove(this.chosen);
    this.bench.edited("delete a shape");
  }
}
