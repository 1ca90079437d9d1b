import { Play, Square } from "lucide";
import type { Clip } from "vrrig";
import { animationsOf } from "../character.ts";
import type { Studio } from "../studio.ts";
import { button, relabel, section } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import { Transport } from "../ui/transport.ts";

/** The animations that the character's own file holds: a button for each, and a transport for the one that is chosen. */
export class Playlist {
  readonly transport = new Transport(() => this.show());
  readonly element: HTMLElement;
  readonly dock = element("div", "strip", this.transport.button, this.transport.scrubber, this.transport.clock);
  private readonly studio: Studio;
  private readonly changed: () => void;
  private readonly buttons: HTMLButtonElement[];
  private readonly stopPlaying: () => void;
  private chosen: { index: number; clip: Clip } | undefined;

  /** `changed` hears when one is chosen, or none. */
  constructor(studio: Studio, changed: () => void) {
    this.studio = studio;
    this.changed = changed;
    this.buttons = animationsOf(studio.model).map((name, index) =>
      button(name, Play, () => this.choose(this.chosen?.index === index ? undefined : index), "wide listed"),
    );
    for (const each of this.buttons) each.disabled = !studio.figure.rig;
    this.element = section("Its animations", element("div", "list", ...this.buttons));
    this.element.hidden = this.dock.hidden = this.buttons.length === 0;
    this.stopPlaying = studio.viewport.onFrame(({ elapsed }) => this.transport.advance(elapsed));
  }

  /** False while the figure is at rest. */
  get isOn(): boolean {
    return this.chosen !== undefined;
  }

  choose(index: number | undefined): void {
    if (index === this.chosen?.index) return;
    const { model, figure } = this.studio;
    const next = index === undefined ? undefined : { index, clip: model.extractClip(index) };
    this.chosen?.clip.destroy();
    this.chosen = next;
    this.buttons.forEach((each, at) => {
      relabel(each, each.ariaLabel ?? "", at === index ? Square : Play);
      each.ariaPressed = String(at === index);
    });
    figure.reset();
    this.transport.setLength(next ? next.clip.frameTime(next.clip.frameCount() - 1) - next.clip.frameTime(0) : 0);
    this.transport.set(0, true);
    this.changed();
  }

  destroy(): void {
    this.stopPlaying();
    this.chosen?.clip.destroy();
  }

  private show(): void {
    const { figure, viewport } = this.studio;
    const clip = this.chosen?.clip;
    if (clip) {
      const pose = figure.restPose();
      clip.sample(clip.frameTime(0) + this.transport.time, pose, clip.jointCount());
      figure.setPose(pose);
    }
    viewport.redraw();
  }
}
