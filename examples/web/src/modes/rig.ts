import { Bone, PersonStanding, RefreshCw, Sparkles } from "lucide";
import * as vrrig from "vrrig";
import { createMannequin } from "../character.ts";
import type { JointMove } from "../jobs/jobs.ts";
import type { Cleanup, Mode } from "../mode.ts";
import { Markers, type Press } from "../scene/markers.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, facts, note, percent, section, toggle } from "../ui/controls.ts";
import { type Drag, element } from "../ui/dom.ts";

/** A joint this near to its parent, as a share of the body's size, gets a small marker: fingers, mostly. */
const CROWDED = 0.035;

/** Finds a skeleton and weights, shows them, and lets joints be moved. */
export class RigMode implements Mode {
  readonly label = "Rig";
  readonly icon = Bone;
  readonly needs = "model";
  readonly panel: HTMLElement;
  private readonly studio: Studio;
  private readonly template = new Choice("Skeleton", [
    { value: vrrig.TEMPLATE_HUMANOID, label: "Humanoid" },
    { value: vrrig.TEMPLATE_QUADRUPED, label: "Four legs" },
    { value: vrrig.TEMPLATE_NONE, label: "Any shape" },
  ]);
  private readonly method = new Choice("Binding", [
    { value: vrrig.BIND_AUTO, label: "Best" },
    { value: vrrig.BIND_HEAT, label: "Heat" },
    { value: vrrig.BIND_VOXEL, label: "Voxel" },
  ]);
  private readonly options = { fingers: true, force: false, skeleton: true, weights: false };
  private readonly summary = element("div");
  private readonly caption = note();
  private readonly tools: HTMLElement;
  private markers: Markers | undefined;
  private selected: number | undefined;

  constructor(studio: Studio) {
    this.studio = studio;
    const option = (label: string, name: keyof RigMode["options"]) =>
      toggle(label, this.options[name], (on) => {
        this.options[name] = on;
        this.selected = undefined;
        this.show();
      });
    this.tools = element(
      "div",
      "",
      section("Show", option("Skeleton", "skeleton"), option("Weights", "weights"), this.caption),
      section(
        "Binding",
        this.method.element,
        button("Re-bind", RefreshCw, () => this.bind(), "wide"),
        note("Drag a joint to move it, and the skin is bound again. Check its depth from the side."),
      ),
    );
    const mannequin = () => studio.replace(createMannequin(studio.context));
    this.panel = element(
      "div",
      "",
      section(
        "Auto-rig",
        this.template.element,
        option("Fingers", "fingers"),
        option("Force a fit", "force"),
        button("Auto-rig", Sparkles, () => this.rig(), "primary wide"),
      ),
      this.tools,
      section(
        "Character",
        this.summary,
        button("Start again with the mannequin", PersonStanding, mannequin, "quiet wide"),
      ),
    );
  }

  enter(cleanup: Cleanup): void {
    const { figure, character, viewport } = this.studio;
    const { verdict } = character;
    this.selected = undefined;
    this.tools.hidden = !figure.rig;
    this.summary.replaceChildren(
      facts({
        Vertices: figure.vertexCount.toLocaleString("en"),
        Joints: String(figure.rig?.skeleton.jointCount() ?? "none"),
        ...(verdict && { Confidence: percent(verdict.confidence) }),
        ...(verdict?.doubt && { Doubt: verdict.doubt }),
      }),
    );
    this.markers = cleanup.keep(
      new Markers(viewport, {
        press: (joint, press) => this.drag(joint, press),
        choose: (joint) => {
          this.selected = this.selected === joint ? undefined : joint;
          this.show();
        },
      }),
    );
    this.show();
  }

  private async rig(): Promise<void> {
    const { studio, options } = this;
    const { name, glb } = studio.character;
    const flags = (options.fingers ? 0 : vrrig.RIG_NO_FINGERS) | (options.force ? vrrig.RIG_FORCE : 0);
    const desc = { templateKind: this.template.value, flags, bind: { method: this.method.value } };
    const rigged = await studio.runner.run("Rigging", "rig", glb, desc);
    await studio.replace({ name, ...rigged });
    if (rigged.verdict.doubtfulJoints.length === 0) studio.notices.done("Rigged. Try it out under Pose.");
    else studio.notices.warn("Rigged. The red joints are guesses: drag any that are out of place.");
  }

  private async bind(move?: JointMove): Promise<void> {
    const { studio } = this;
    const { character } = studio;
    const glb = await studio.runner.run("Binding", "bind", character.glb, this.method.value, move);
    const moved = move && studio.figure.rigged.skeleton.jointName(move.joint);
    const verdict = character.verdict && {
      ...character.verdict,
      doubtfulJoints: character.verdict.doubtfulJoints.filter((name) => name !== moved),
    };
    await studio.replace({ ...character, glb, verdict });
    studio.notices.done("Bound again.");
  }

  private drag(joint: number, press: Press): Drag {
    const { figure } = this.studio;
    const { skeleton, bones } = figure.rigged;
    const editor = this.studio.context.editorCreate(skeleton);
    let position: number[] | undefined;
    const putBack = (): void => {
      if (this.studio.figure !== figure) return;
      bones.setPose(skeleton, null);
      this.showJoints();
    };
    return {
      move: (event) => {
        editor.move(joint, (position = press.placeUnder(event).toArray()), 0);
        using edited = editor.skeleton();
        if (edited) bones.setPose(edited, null);
        this.showJoints();
      },
      end: () => {
        editor.destroy();
        if (position) void this.bind({ joint, position }).finally(putBack);
      },
    };
  }

  private show(): void {
    const { figure } = this.studio;
    if (!figure.rig) return;
    const name = this.selected === undefined ? null : figure.rig.skeleton.jointName(this.selected);
    this.caption.textContent = name
      ? `The weights of ${name}, from blue (none) to red.`
      : "Click a joint to see what it moves.";
    figure.rig.bones.visible = this.options.skeleton;
    if (name || this.options.weights) figure.showWeights(this.selected);
    else figure.showMaterials();
    this.showJoints();
  }

  private showJoints(): void {
    const { figure, character } = this.studio;
    const { skeleton, bones } = figure.rigged;
    const markers = bones.joints.map((position, joint) => {
      const label = skeleton.jointName(joint) ?? "";
      const parent = bones.joints[skeleton.jointParent(joint)];
      const styles = {
        small: parent && parent.distanceTo(position) < CROWDED * figure.size,
        idle: !skeleton.jointDeforms(joint),
        doubtful: character.verdict?.doubtfulJoints.includes(label),
        selected: joint === this.selected,
      };
      return { label, position, styles };
    });
    this.markers?.set(this.options.skeleton ? markers : []);
  }
}
