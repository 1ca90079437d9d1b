import { FileDown, Move, PersonStanding, Pin, PinOff, Replace, RotateCcw, RotateCw, Smartphone, Trash2 } from "lucide";
import { HANDLE_END, VrrigError } from "vrrig";
import { animate, type Character } from "../character.ts";
import { Cleanup, type Mode } from "../mode.ts";
import { Animator } from "../posing/animator.ts";
import { dragHandle, markersOf } from "../posing/handles.ts";
import { KeyStrip } from "../posing/key-strip.ts";
import { Markers } from "../scene/markers.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, note, relabel, row, section } from "../ui/controls.ts";
import { download, element } from "../ui/dom.ts";
import { startPhone } from "../xr/phone.ts";
import { sessionControls } from "../xr/session.ts";

const SLOTS = ["A", "B", "C", "D"] as const;

/** Poses the character by its handles, and animates it by keys. */
export class PoseMode implements Mode {
  readonly label = "Pose";
  readonly icon = PersonStanding;
  readonly needs = "rig";
  readonly panel: HTMLElement;
  readonly dock = element("div");
  private readonly studio: Studio;
  private readonly turning = new Choice("Dragging", [
    { value: false, label: "Move", icon: Move },
    { value: true, label: "Turn", icon: RotateCw },
  ]);
  private readonly slots = new Choice(
    "Animation",
    SLOTS.map((label, value) => ({ value, label })),
    (slot) => this.animator?.chooseSlot(slot),
  );
  private readonly pin = button("Pin", Pin, () => this.animator?.togglePin(this.selected ?? 0));
  private readonly replace = button("Replace", Replace, () => this.animator?.replaceKey());
  private readonly remove = button("Delete", Trash2, () => this.animator?.removeKey());
  private readonly bvh = button("Download BVH", FileDown, () => this.downloadBvh(), "wide");
  private animator: Animator | undefined;
  /** The keys of each character that was left, by its name, so that they outlast re-binding and undoing. */
  private readonly keptKeys = new Map<string, Uint8Array>();
  private name = "";
  private cleanup = new Cleanup();
  private selected: number | undefined;

  constructor(studio: Studio) {
    this.studio = studio;
    const start = () => this.animator && startPhone(studio, this.animator, this.cleanup);
    this.panel = element(
      "div",
      "",
      section(
        "Handles",
        this.turning.element,
        row(
          this.pin,
          button("Rest pose", RotateCcw, () => this.animator?.rest()),
        ),
        note("Drag a handle; with Shift it turns. A pinned wrist or ankle is square, and stays put."),
      ),
      section(
        "Animation",
        this.slots.element,
        row(this.replace, this.remove),
        note("Save a key for each pose. Click a key to go back to it, or drag it in time."),
        this.bvh,
      ),
      section("In your room", ...sessionControls("immersive-ar", "Pose with the phone", Smartphone, start, "a phone")),
    );
  }

  get history(): Animator | undefined {
    return this.animator;
  }

  enter(cleanup: Cleanup): void {
    const { viewport, figure } = this.studio;
    const animator = this.animator?.figure === figure ? this.animator : this.renewAnimator();
    const strip = new KeyStrip(animator);
    const listener = { moved: () => animator.show(), released: () => animator.posed() };
    const markers = new Markers(viewport, {
      press: (handle, press) => {
        this.selected = handle;
        return dragHandle(animator.poser, handle, press, this.turning.value, listener);
      },
      choose: (handle) => {
        this.selected = handle;
        animator.show();
      },
    });
    this.cleanup = cleanup;
    this.dock.replaceChildren(strip.element);
    cleanup.keep(markers);
    cleanup.defer(viewport.onFrame(({ elapsed }) => animator.transport.advance(elapsed)));
    animator.changed = () => {
      markers.visible = !animator.previewing;
      if (!animator.previewing) markers.set(markersOf(animator.poser, figure, this.selected));
      strip.update();
      this.updateButtons(animator);
    };
    animator.chooseSlot(this.slots.value);
  }

  takeKey({ key }: KeyboardEvent): boolean {
    if (key === " ") this.animator?.togglePlaying();
    else if (key === "k") this.animator?.addKey();
    else if (key === "Delete") this.remove.click();
    else return false;
    return true;
  }

  encode(): Character {
    const clips = SLOTS.flatMap((label, slot) => {
      const clip = this.animator?.bake(slot);
      return clip ? [[`Animation ${label}`, clip] as const] : [];
    });
    try {
      return animate(this.studio.context, this.studio.character, new Map(clips));
    } finally {
      for (const [, clip] of clips) clip.destroy();
    }
  }

  private renewAnimator(): Animator {
    const animator = new Animator(this.studio);
    const left = this.animator?.encodeKeys();
    if (left) this.keptKeys.set(this.name, left);
    else if (this.animator?.canUndo) this.keptKeys.delete(this.name);
    this.animator?.destroy();
    this.animator = animator;
    this.name = this.studio.character.name;
    this.selected = undefined;
    try {
      const kept = this.keptKeys.get(this.name);
      if (kept) animator.decodeKeys(kept);
    } catch (error) {
      if (!(error instanceof VrrigError)) throw error;
      this.studio.notices.warn(`The keys were made for another skeleton: ${error.message}.`);
    }
    return animator;
  }

  private updateButtons(animator: Animator): void {
    const handle = animator.handles[this.selected ?? -1];
    relabel(this.pin, handle?.pinned ? "Unpin" : "Pin", handle?.pinned ? PinOff : Pin);
    this.pin.disabled = handle?.kind !== HANDLE_END;
    this.replace.disabled = this.remove.disabled = animator.key === undefined || animator.previewing;
    this.bvh.disabled = animator.keyTimes.length === 0;
  }

  private downloadBvh(): void {
    const { context, figure, character } = this.studio;
    using clip = this.animator?.bake(this.slots.value);
    download(context.bvhEncode(figure.rigged.skeleton, clip ?? null), `${character.name}.bvh`);
  }
}
