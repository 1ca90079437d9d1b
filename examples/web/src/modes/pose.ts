import { FileDown, Move, PersonStanding, Pin, PinOff, Replace, RotateCcw, RotateCw, Smartphone, Trash2 } from "lucide";
import { HANDLE_END } from "vrrig";
import { Cleanup } from "../cleanup.ts";
import { SLOTS } from "../document/work.ts";
import type { Mode } from "../mode.ts";
import { Animator } from "../posing/animator.ts";
import { dragHandle, markersOf } from "../posing/handles.ts";
import { KeyStrip } from "../posing/key-strip.ts";
import { Markers } from "../scene/markers.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, note, relabel, row, section } from "../ui/controls.ts";
import { download, element } from "../ui/dom.ts";
import { startPhone } from "../xr/phone.ts";
import { sessionControls } from "../xr/session.ts";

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
    () => this.animator?.slotChosen(),
  );
  private readonly pin = button("Pin", Pin, () => this.animator?.togglePin(this.selected ?? 0));
  private readonly replace = button("Replace", Replace, () => this.animator?.replaceKey());
  private readonly remove = button("Delete", Trash2, () => this.animator?.removeKey());
  private readonly bvh = button("Download BVH", FileDown, () => this.downloadBvh(), "wide");
  private animator: Animator | undefined;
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
        note(
          "Drag a handle, or click it and use the arrow keys. With Shift it turns. A pinned wrist or ankle is square, and stays put.",
        ),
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

  enter(cleanup: Cleanup): void {
    const { viewport, figure } = this.studio;
    const animator = (this.animator = cleanup.keep(new Animator(this.studio, this.slots)));
    const strip = new KeyStrip(animator);
    const listener = { moved: () => animator.show(), released: (handle: number) => animator.moved(handle) };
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
    this.selected = undefined;
    this.dock.replaceChildren(strip.element);
    cleanup.keep(markers);
    cleanup.defer(viewport.onFrame(({ elapsed }) => animator.transport.advance(elapsed)));
    animator.changed = () => {
      markers.visible = !animator.previewing;
      if (!animator.previewing) markers.set(markersOf(animator.poser, figure, this.selected));
      strip.update();
      this.updateButtons(animator);
    };
  }

  refresh(): void {
    this.animator?.refresh();
  }

  takeKey(key: string): boolean {
    if (key === " ") this.animator?.togglePlaying();
    else if (key === "k") this.animator?.addKey();
    else if (key === "delete") this.remove.click();
    else return false;
    return true;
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
    using clip = this.animator?.bake();
    download(context.bvhEncode(figure.rigged.skeleton, clip ?? null), `${character.name}.bvh`);
  }
}
