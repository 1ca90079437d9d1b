import { PenTool, PersonStanding } from "lucide";
import * as THREE from "three";
import type * as vrrig from "vrrig";
import type { Character } from "../character.ts";
import { Cleanup } from "../cleanup.ts";
import type { Mode } from "../mode.ts";
import { FRONT_VIEW, type Viewport } from "../scene/viewport.ts";
import { CutTool } from "../sketching/cut.ts";
import { CENTRE, DrawTool } from "../sketching/draw.ts";
import { MergeTool } from "../sketching/merge.ts";
import { MoveTool } from "../sketching/move.ts";
import { Shapes } from "../sketching/shapes.ts";
import type { Bench, Tool } from "../sketching/tool.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, facts, section, toggle } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import type { Notices } from "../ui/notices.ts";

const EASEL = new THREE.Box3().setFromCenterAndSize(CENTRE, new THREE.Vector3(1.4, 2 * CENTRE.y, 0.4));

/** Models a character from outlines. The sketch is kept beside the studio's character, until it is made that. */
export class SketchMode implements Mode, Bench {
  readonly label = "Sketch";
  readonly icon = PenTool;
  readonly needs = "nothing";
  readonly heading = 0;
  readonly panel: HTMLElement;
  readonly context: vrrig.Context;
  readonly viewport: Viewport;
  readonly notices: Notices;
  readonly sketch: vrrig.Sketch;
  readonly shapes: Shapes;
  private readonly studio: Studio;
  private readonly tool: Choice<Tool>;
  private readonly toolCleanup = new Cleanup();
  private readonly toolOptions = element("div");
  private readonly summary = element("div");
  private readonly animate = button("Animate it", PersonStanding, () => this.handOver(), "primary wide");
  private readonly shown = { skeleton: true, weights: false };
  /** How many edits lead to the state that the sketch is in. */
  private edits = 0;

  constructor(studio: Studio) {
    this.studio = studio;
    ({ context: this.context, viewport: this.viewport, notices: this.notices } = studio);
    this.sketch = this.context.sketchCreate();
    this.shapes = new Shapes(this.context, this.sketch);
    const tools = [new DrawTool(this), new MoveTool(this), new CutTool(this), new MergeTool(this)];
    const options = tools.map((tool) => ({ value: tool, label: tool.label, icon: tool.icon }));
    this.tool = new Choice<Tool>("Tool", options, () => this.takeUpTool());
    this.tool.element.classList.add("tools");
    const show = (label: string, name: keyof SketchMode["shown"]) =>
      toggle(label, this.shown[name], (on) => {
        this.shown[name] = on;
        this.takeUpTool();
      });
    this.panel = element(
      "div",
      "",
      section("Tool", this.tool.element),
      this.toolOptions,
      section("Show", show("Skeleton", "skeleton"), show("Weights", "weights")),
      section("Sketch", this.summary, this.animate),
    );
  }

  get subject(): Mode["subject"] {
    return this.sketch.shapeCount() > 0 ? () => ({ character: this.extract() }) : null;
  }

  enter(cleanup: Cleanup): void {
    const { studio, viewport } = this;
    if (!studio.isEmpty) {
      studio.figure.visible = studio.figure.isCentreStage = false;
      cleanup.defer(() => viewport.frame(studio.figure.bounds, studio.figure.heading));
    }
    cleanup.defer(viewport.show(this.shapes));
    cleanup.defer(() => this.toolCleanup.run());
    viewport.frame(EASEL, this.heading, FRONT_VIEW);
  }

  edited(label: string): void {
    this.studio.edit(label, { sketchEdits: ++this.edits });
  }

  refresh(): void {
    const wanted = this.studio.work.sketchEdits;
    for (; this.edits > wanted; this.edits--) this.sketch.undo();
    for (; this.edits < wanted; this.edits++) this.sketch.redo();
    this.shapes.rebuild();
    const { figures } = this.shapes;
    const joints = figures.reduce((sum, { rigged }) => sum + rigged.skeleton.jointCount(), 0);
    this.summary.replaceChildren(facts({ Shapes: String(figures.length), Joints: String(joints) }));
    this.animate.disabled = figures.length === 0;
    this.takeUpTool();
  }

  private extract(): Character {
    const [mesh, skeleton, weights] = this.sketch.extract();
    using model = this.context.modelCreate(mesh);
    model.setRig(skeleton, weights, null);
    for (const handle of [mesh, skeleton, weights]) handle.destroy();
    return { name: "sketch", glb: model.encode(), isSketch: true };
  }

  private takeUpTool(): void {
    this.toolCleanup.run();
    for (const figure of this.shapes.figures) {
      figure.rigged.bones.visible = this.shown.skeleton;
      if (this.shown.weights) figure.showWeights();
      else figure.showMaterials();
    }
    this.toolOptions.replaceChildren(this.tool.value.options);
    this.tool.value.takeUp(this.toolCleanup);
    this.viewport.redraw();
  }

  private async handOver(): Promise<void> {
    const { studio } = this;
    const [label, character] = ["animate the sketch", this.extract()];
    const news = await (studio.work.character?.isSketch
      ? studio.revise(label, character)
      : studio.replace(label, character));
    studio.observer?.goTo("Pose");
    studio.notices.tell([news], studio.undoOffer);
  }
}
