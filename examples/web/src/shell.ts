import { Bone, Download, FolderOpen, PenTool, PersonStanding, Redo2, Undo2, Upload, UserRound } from "lucide";
import * as THREE from "three";
import { ERROR_CANCELLED, VrrigError } from "vrrig";
import { Cleanup } from "./cleanup.ts";
import { droppedFiles } from "./files/drop.ts";
import { openFiles, takeMannequin } from "./files/opening.ts";
import { saveWork, VrmDialog } from "./files/saving.ts";
import type { Mode, Tab } from "./mode.ts";
import { FRONT_VIEW, THREE_QUARTER_VIEW } from "./scene/viewport.ts";
import type { Observer, Studio } from "./studio.ts";
import { button, iconButton, note, section } from "./ui/controls.ts";
import { chooseFiles, element, icon } from "./ui/dom.ts";
import { messageOf } from "./ui/notices.ts";
import { isHumanoid } from "./unsuitable.ts";

const VIEWS = { Front: FRONT_VIEW, Side: new THREE.Vector3(1, 0, 0), "¾": THREE_QUARTER_VIEW };

/** The frame of the page: its bar, its tabs, and the files and keys that reach it. */
export class Shell implements Observer {
  private readonly studio: Studio;
  private readonly modes: readonly [Mode, ...Mode[]];
  private readonly tabs = new Map<Mode, HTMLButtonElement>();
  private readonly cleanup = new Cleanup();
  private readonly panel = element("div", "panel");
  private readonly dock = element("div", "dock");
  private readonly title = element("span", "name");
  private readonly welcome = this.createWelcome();
  private readonly steppers = {
    undo: iconButton("Undo", Undo2, () => this.studio.step("undo")),
    redo: iconButton("Redo", Redo2, () => this.studio.step("redo")),
  };
  private readonly glbButton = button("Download GLB", Download, () => this.download(), "primary");
  private readonly vrmButton = button("VRM", UserRound, () => this.vrmDialog.open(), "worded");
  private readonly vrmDialog: VrmDialog;
  private mode: Mode;
  private entered = false;

  constructor(studio: Studio, modes: readonly [Mode, ...Mode[]]) {
    this.studio = studio;
    this.modes = modes;
    this.mode = modes[0];
    this.vrmDialog = new VrmDialog(studio);
    studio.observer = this;
    const main = element("main", "", studio.viewport.element, this.createViews(), this.welcome);
    const side = element("aside", "side", this.panel, studio.notices.element);
    document.body.replaceChildren(
      this.createBar(),
      main,
      this.dock,
      side,
      this.vrmDialog.element,
      studio.runner.element,
    );
    this.listen();
    this.between(() => undefined);
  }

  get tab(): Tab {
    return this.mode.label;
  }

  between(change: () => void): void {
    this.entered = false;
    this.cleanup.run();
    if (!this.studio.isEmpty) this.studio.figure.reset();
    change();

    const { mode } = this;
    const obstacle = this.enter();
    for (const [other, tab] of this.tabs) tab.ariaSelected = String(other === mode);
    this.panel.replaceChildren(obstacle ?? mode.panel);
    this.dock.replaceChildren(...(this.entered && mode.dock ? [mode.dock] : []));
    this.welcome.hidden = this.entered || !this.studio.isEmpty;
    this.title.textContent = this.studio.isEmpty ? "" : this.studio.character.name;
    this.refresh();
  }

  refresh(): void {
    const { studio, mode } = this;
    if (this.entered) mode.refresh?.();
    for (const way of ["undo", "redo"] as const) {
      const [stepper, move] = [this.steppers[way], studio.history.peek(way)];
      stepper.disabled = !move;
      stepper.title = `${stepper.ariaLabel}${move ? `: ${move.step.label}` : ""}`;
    }
    const showsCharacter = mode.subject === undefined && !studio.isEmpty;
    this.glbButton.disabled = !showsCharacter && !mode.subject;
    this.vrmButton.disabled = !showsCharacter || !isHumanoid(studio.figure.rig?.skeleton);
    this.vrmButton.title = this.vrmButton.disabled ? "A VRM needs a rigged humanoid" : "Download as VRM";
    studio.viewport.redraw();
  }

  goTo(tab: Tab): void {
    const mode = this.modes.find(({ label }) => label === tab);
    if (!mode || mode === this.mode) return;
    this.studio.notices.clear();
    this.between(() => (this.mode = mode));
    this.panel.scrollTop = 0;
  }

  /** Gives what to show in place of the panel if the mode cannot be entered. */
  private enter(): HTMLElement | undefined {
    const { studio, mode } = this;
    const refuse = (cause: string) =>
      section(
        mode.label,
        note(cause),
        button("Go to Rig", Bone, () => this.goTo("Rig"), "primary wide"),
      );
    if (mode.needs !== "nothing" && studio.isEmpty) {
      return section(mode.label, note("Open a character first, or sketch one of your own."));
    }
    if ((mode.needs === "rig" || mode.needs === "humanoid") && !studio.figure.rig) {
      return refuse("This character has no skeleton yet.");
    }
    if (mode.needs === "humanoid" && !isHumanoid(studio.figure.rig?.skeleton)) {
      return refuse(
        "Trackers move a humanoid, and this character's skeleton is not one. It can be animated under Pose.",
      );
    }
    try {
      mode.enter(this.cleanup);
    } catch (error) {
      if (!(error instanceof VrrigError)) throw error;
      this.cleanup.run();
      return refuse(messageOf(error));
    }
    this.entered = true;
    return undefined;
  }

  private async browse(): Promise<void> {
    await openFiles(this.studio, await chooseFiles());
  }

  private download(): Promise<void> {
    return saveWork(this.studio, this.mode.subject?.() ?? this.studio.work);
  }

  private press(event: KeyboardEvent): boolean {
    if (document.querySelector("dialog[open]")) return false;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") this.steppers[key === "y" || event.shiftKey ? "redo" : "undo"].click();
      return key === "z" || key === "y";
    }
    const { target } = event;
    const wanted = key === " " && target instanceof Element && target.matches("button:not(.marker), [type=checkbox]");
    return this.entered && !wanted && this.mode.takeKey?.(key) === true;
  }

  /** What the library refuses is the user's to mend. Anything else is a fault, and goes to the console too. */
  private report(event: Event, error: unknown): void {
    if (error instanceof VrrigError) event.preventDefault();
    if (!(error instanceof VrrigError && error.code === ERROR_CANCELLED)) this.studio.notices.fail(error);
  }

  private listen(): void {
    addEventListener("error", (event) => event.error instanceof Error && this.report(event, event.error));
    addEventListener("unhandledrejection", (event) => this.report(event, event.reason));
    addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    // After a click, Space and the arrows are for playing, and must not work the control again.
    addEventListener("click", ({ detail }) => {
      const control = document.querySelector<HTMLElement>(":focus:is(button:not(.marker), .panel input)");
      if (detail > 0) control?.blur();
    });
    addEventListener("beforeunload", (event) => {
      if (this.studio.history.holdsWork) event.preventDefault();
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      document.body.classList.remove("dropping");
      if (event.dataTransfer) void droppedFiles(event.dataTransfer).then((files) => openFiles(this.studio, files));
    });
  }

  private createBar(): HTMLElement {
    const tabs = element("nav", "tabs");
    tabs.role = "tablist";
    for (const mode of this.modes) {
      const tab = button(mode.label, mode.icon, () => this.goTo(mode.label), "tab");
      tab.role = "tab";
      this.tabs.set(mode, tab);
      tabs.append(tab);
    }
    const { undo, redo } = this.steppers;
    const open = button("Open", FolderOpen, () => this.browse());
    const actions = element("div", "actions", undo, redo, open, this.vrmButton, this.glbButton);
    return element("header", "", element("h1", "", icon(PersonStanding), "vrrig", this.title), tabs, actions);
  }

  private createViews(): HTMLElement {
    const { studio } = this;
    const heading = () =>
      (this.entered ? this.mode.heading : undefined) ?? (studio.isEmpty ? 0 : studio.figure.heading);
    const views = Object.entries(VIEWS).map(([label, from]) => {
      const view = element("button", "", label);
      view.addEventListener("click", () => studio.viewport.look(from, heading()));
      return view;
    });
    return element("div", "views", ...views);
  }

  private createWelcome(): HTMLElement {
    return element(
      "div",
      "welcome",
      icon(Upload),
      element("h2", "", "Drop a character here"),
      note("GLB, glTF, VRM, OBJ, STL or PLY, with its textures. It never leaves this device."),
      element(
        "div",
        "row",
        button("Take the mannequin", PersonStanding, () => takeMannequin(this.studio), "primary"),
        button("Choose a file", FolderOpen, () => this.browse()),
        button("Sketch one", PenTool, () => this.goTo("Sketch")),
      ),
    );
  }
}
