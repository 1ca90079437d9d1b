import { Crosshair, Sparkles } from "lucide";
import * as vrrig from "vrrig";
import type { Character } from "../character.ts";
import type { JointMove } from "../jobs/rig.ts";
import { FRONT_VIEW } from "../scene/viewport.ts";
import type { Studio } from "../studio.ts";
import { Choice } from "../ui/controls.ts";
import type { Offer } from "../ui/notices.ts";
import { isUnsuitable } from "../unsuitable.ts";
import { firstPlaces, hintsOf } from "./hints.ts";

const OFFERS: Record<number, string> = {
  [vrrig.TEMPLATE_HUMANOID]: "Rig it as a humanoid",
  [vrrig.TEMPLATE_QUADRUPED]: "Rig it on four legs",
  [vrrig.TEMPLATE_NONE]: "Rig it as any shape",
};

/** The edits of the Rig tab, and their options. Each is one step to undo. */
export class Rigger {
  readonly template = new Choice("Skeleton", [
    { value: vrrig.TEMPLATE_HUMANOID, label: "Humanoid" },
    { value: vrrig.TEMPLATE_QUADRUPED, label: "Four legs" },
    { value: vrrig.TEMPLATE_NONE, label: "Any shape" },
  ]);
  readonly method = new Choice("Binding", [
    { value: vrrig.BIND_AUTO, label: "Best" },
    { value: vrrig.BIND_HEAT, label: "Heat" },
    { value: vrrig.BIND_VOXEL, label: "Voxel" },
  ]);
  readonly options = { fingers: true, swings: true, force: false };
  private readonly studio: Studio;
  private readonly markersOffer: Offer = { label: "Use markers", icon: Crosshair, action: () => this.placeMarkers() };

  constructor(studio: Studio) {
    this.studio = studio;
  }

  /** By the markers, if they are out. */
  async rig(): Promise<void> {
    const { studio, options } = this;
    const { character } = studio;
    const { markers } = studio.work;
    if (markers) this.template.value = vrrig.TEMPLATE_HUMANOID;
    const flags = (options.fingers ? 0 : vrrig.RIG_NO_FINGERS) | (options.force ? vrrig.RIG_FORCE : 0);
    const desc = {
      templateKind: this.template.value,
      flags,
      bind: { method: this.method.value },
      ...(markers && hintsOf(markers)),
    };
    try {
      const { warnings, ...rigged } = await studio.runner.run("Rigging", "rig", character.glb, desc, options.swings);
      const isSure = rigged.verdict.doubtfulJoints.length === 0;
      const news = `Rigged. ${isSure ? "Try it out under Pose." : "The red joints are guesses: drag any that are out of place."}`;
      const offer = isSure || markers || desc.templateKind !== vrrig.TEMPLATE_HUMANOID ? undefined : this.markersOffer;
      await this.apply(markers ? "rig by the markers" : "auto-rig", { ...character, ...rigged }, news, warnings, offer);
    } catch (error) {
      if (!isUnsuitable(error) || markers) throw error;
      // What follows the library's cause is advice for a program.
      studio.notices.fail(error.message.split("; ")[0], await this.findWayOut());
    }
  }

  placeMarkers(): void {
    const { studio } = this;
    studio.observer?.goTo("Rig");
    studio.figure.reset();
    studio.viewport.frame(studio.figure.bounds, studio.figure.heading, FRONT_VIEW);
    studio.edit("set out the markers", { markers: firstPlaces(studio) });
  }

  async bind(move?: JointMove): Promise<void> {
    const { character, figure, runner } = this.studio;
    const moved = move && figure.rigged.skeleton.jointName(move.joint);
    const { glb, warnings } = await runner.run("Binding", "bind", character.glb, this.method.value, move);
    const verdict = character.verdict && {
      ...character.verdict,
      doubtfulJoints: character.verdict.doubtfulJoints.filter((name) => name !== moved),
    };
    await this.apply(
      moved ? `move the joint ${moved}` : "re-bind",
      { ...character, glb, verdict },
      "Bound again.",
      warnings,
    );
  }

  async addSprings(): Promise<void> {
    const { character, runner, notices } = this.studio;
    const added = await runner.run("Looking for what hangs", "addSprings", character.glb);
    if (!added) return notices.tell(["No long hair, skirt, cape or tail was found that lacks joints."]);
    await this.apply(
      "add springs",
      { ...character, glb: added.glb },
      "It swings now. Try it out under Pose.",
      added.warnings,
    );
  }

  private async apply(label: string, character: Character, news: string, warnings: string, offer?: Offer) {
    const { studio } = this;
    const lost = await studio.revise(label, character);
    studio.notices.tell([news, lost], lost ? studio.undoOffer : offer, warnings);
  }

  /** The template that fits. If that is the one that failed, markers or else the template that takes any shape. */
  private async findWayOut(): Promise<Offer> {
    const { runner, character } = this.studio;
    const suggested = await runner.run("Looking at the shape", "suggest", character.glb);
    const failed = suggested === this.template.value;
    if (failed && suggested !== vrrig.TEMPLATE_QUADRUPED) return this.markersOffer;
    const template = failed ? vrrig.TEMPLATE_NONE : suggested;
    const action = () => {
      this.template.value = template;
      return this.rig();
    };
    return { label: OFFERS[template] ?? "", icon: Sparkles, action };
  }
}
