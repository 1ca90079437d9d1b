import { Bone, Crosshair, PersonStanding, RefreshCw, Rotate3d, RotateCw, Sparkles, Wind, X } from "lucide";
import { FORMAT_VRM } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import { takeMannequin, turnCharacter } from "../files/opening.ts";
import type { Axes } from "../jobs/open.ts";
import type { Mode } from "../mode.ts";
import { HintMarkers } from "../rigging/hints.ts";
import { JointMarkers } from "../rigging/joints.ts";
import { Playlist } from "../rigging/playlist.ts";
import { Rigger } from "../rigging/rigger.ts";
import type { Studio } from "../studio.ts";
import { button, facts, note, percent, row, section, toggle } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import { isHumanoid } from "../unsuitable.ts";

/** Quarter turns, as the directions that become up and forward. */
const TIP: Axes = { up: [0, 0, 1], forward: [0, -1, 0] };
const TURN: Axes = { up: [0, 1, 0], forward: [1, 0, 0] };

/** Finds a skeleton and weights, shows them, lets joints be moved, and plays the file's own animations. */
export class RigMode implements Mode {
  readonly label = "Rig";
  readonly icon = Bone;
  readonly needs = "model";
  readonly panel = element("div");
  readonly dock = element("div");
  private readonly studio: Studio;
  private readonly rigger: Rigger;
  private readonly shown = { skeleton: true, weights: false };
  private readonly summary = element("div");
  private readonly caption = note();
  private readonly animations = element("div");
  private readonly tools: HTMLElement;
  private readonly usual: HTMLElement;
  private readonly marking: HTMLElement;
  private readonly turns: HTMLElement;
  private readonly addSprings = button("Make hair and skirts swing", Wind, () => this.rigger.addSprings(), "wide");
  private isMirrored = true;
  private view: { joints: JointMarkers; hints: HintMarkers; playlist: Playlist } | undefined;

  constructor(studio: Studio) {
    const rigger = new Rigger(studio);
    this.studio = studio;
    this.rigger = rigger;
    const option = (label: string, name: keyof Rigger["options"]) =>
      toggle(label, rigger.options[name], (on) => (rigger.options[name] = on));
    const show = (label: string, name: keyof RigMode["shown"]) =>
      toggle(label, this.shown[name], (on) => {
        this.shown[name] = on;
        this.select(undefined);
      });
    const turn = (label: string, axes: Axes) => async () =>
      studio.notices.tell([await turnCharacter(studio, label, axes)]);
    this.turns = row(
      button("Tip it", Rotate3d, turn("tip it", TIP)),
      button("Turn it", RotateCw, turn("turn it", TURN)),
    );
    this.tools = element(
      "div",
      "",
      section("Show", show("Skeleton", "skeleton"), show("Weights", "weights"), this.caption),
      section(
        "Binding",
        rigger.method.element,
        button("Re-bind", RefreshCw, () => rigger.bind(), "wide"),
        note("Drag a joint to move it, and the skin is bound again. Check its depth from the side."),
        this.addSprings,
      ),
    );
    this.usual = element(
      "div",
      "",
      this.animations,
      section(
        "Auto-rig",
        rigger.template.element,
        button("Auto-rig", Sparkles, () => rigger.rig(), "primary wide"),
        button("Place markers", Crosshair, () => rigger.placeMarkers(), "wide"),
        option("Fingers", "fingers"),
        option("Swinging hair and skirts", "swings"),
        option("Force a fit", "force"),
      ),
      this.tools,
      section(
        "Character",
        this.summary,
        this.turns,
        button("Start again with the mannequin", PersonStanding, () => takeMannequin(studio), "quiet wide"),
      ),
    );
    this.marking = section(
      "Markers",
      note("Drag each marker onto its joint, and it sinks to the middle of the limb. Left is the character's left."),
      toggle("Mirror them", this.isMirrored, (on) => (this.isMirrored = on)),
      button("Rig by the markers", Sparkles, () => rigger.rig(), "primary wide"),
      button("Put them away", X, () => studio.edit("put the markers away", { markers: undefined }), "quiet wide"),
    );
    this.panel.append(this.usual, this.marking);
  }

  enter(cleanup: Cleanup): void {
    const { studio } = this;
    const { figure, character, model } = studio;
    const { verdict } = character;
    const joints = new JointMarkers(studio, {
      chosen: (joint) => this.select(joint === joints.selected ? undefined : joint),
      moved: (move) => this.rigger.bind(move),
    });
    const playlist = new Playlist(studio, () => this.refresh());
    this.view = { joints, playlist, hints: new HintMarkers(studio, () => this.isMirrored) };
    Object.values(this.view).forEach((part) => cleanup.keep(part));

    this.animations.replaceChildren(playlist.element);
    this.dock.replaceChildren(playlist.dock);
    this.tools.hidden = !figure.rig;
    this.addSprings.hidden = figure.springCount > 0 || !isHumanoid(figure.rig?.skeleton);
    // The format fixes a VRM's axes.
    this.turns.hidden = model.format() === FORMAT_VRM;
    this.summary.replaceChildren(
      facts({
        Vertices: figure.vertexCount.toLocaleString("en"),
        Joints: String(figure.rig?.skeleton.jointCount() ?? "none"),
        ...(figure.springCount > 0 && { Springs: String(figure.springCount) }),
        ...(verdict && { Confidence: percent(verdict.confidence) }),
        ...(verdict?.doubt && { Doubt: verdict.doubt }),
      }),
    );
  }

  refresh(): void {
    if (!this.view) return;
    const { joints, hints, playlist } = this.view;
    const { figure, work } = this.studio;
    const isMarking = work.markers !== undefined;
    if (isMarking) playlist.choose(undefined);
    this.usual.hidden = isMarking;
    this.marking.hidden = !isMarking;
    hints.show();
    if (!figure.rig) return;

    const name = joints.selected === undefined ? null : figure.rig.skeleton.jointName(joints.selected);
    this.caption.textContent = name
      ? `The weights of ${name}, from blue (none) to red.`
      : "Click a joint to see what it moves.";
    figure.rig.bones.visible = this.shown.skeleton && !isMarking;
    if ((name || this.shown.weights) && !isMarking) figure.showWeights(joints.selected);
    else figure.showMaterials();
    joints.visible = figure.rig.bones.visible && !playlist.isOn;
    joints.show();
  }

  takeKey(key: string): boolean {
    if (key === " ") this.view?.playlist.transport.toggle();
    return key === " ";
  }

  private select(joint: number | undefined): void {
    if (this.view) this.view.joints.selected = joint;
    this.refresh();
  }
}
