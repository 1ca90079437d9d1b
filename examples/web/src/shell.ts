import { Bone, Download, FolderOpen, PenTool, PersonStanding, Redo2, Undo2, Upload } from "lucide";
import * as THREE from "three";
import { ERROR_CANCELLED, VrrigError } from "vrrig";
import { createMannequin } from "./character.ts";
import { Cleanup, type History, type Mode } from "./mode.ts";
import { THREE_QUARTER_VIEW } from "./scene/viewport.ts";
import type { Observer, Studio } from "./studio.ts";
import { button, iconButton, note, section } from "./ui/controls.ts";
import { chooseFile, download, element, icon } from "./ui/dom.ts";
import { messageOf } from "./ui/notices.ts";

const VIEWS = { Front: new THREE.Vector3(0, 0, 1), Side: new THREE.Vector3(1, 0, 0), "¾": THREE_QUARTER_VIEW };

/** The frame of the page: its bar, its tabs, and the files and keys that reach it. */
export class Shell implements Observer {
  private readonly studio: Studio;
  private readonly modes: readonly [Mode, ...Mode[]];
  private readonly tabs = new Map<Mode, HTMLButtonElement>();
  private readonly cleanup = new Cleanup();
  private readonly side = element("aside", "panel");
  private readonly dock = element("div", "dock");
  private readonly title = element("span", "name");
  private readonly welcome = this.createWelcome();
  private readonly undoButton = iconButton("Undo", Undo2, () => this.history.undo());
  private readonly redoButton = iconButton("Redo", Redo2, () => this.history.redo());
  private readonly downloadButton = button("Download GLB", Download, () => this.download(), "primary");
  private mode: Mode;
  private entered = false;

  constructor(studio: Studio, modes: readonly [Mode, ...Mode[]]) {
    this.studio = studio;
    this.modes = modes;
    this.mode = modes[0];
    studio.observer = this;
    const main = element("main", "", studio.viewport.element, this.createViews(), this.welcome, studio.notices.element);
    document.body.replaceChildren(this.createBar(), main, this.dock, this.side, studio.runner.element);
    this.listen();
    this.choose(this.mode);
  }

  between(change: () => void): void {
    this.entered = false;
    this.cleanup.run();
    if (!this.studio.isEmpty) this.studio.figure.reset();
    change();

    const { mode } = this;
    const obstacle = this.enter();
    for (const [other, tab] of this.tabs) tab.ariaSelected = String(other === mode);
    this.side.replaceChildren(obstacle ?? mode.panel);
    this.dock.replaceChildren(...(this.entered && mode.dock ? [mode.dock] : []));
    this.welcome.hidden = this.entered || !this.studio.isEmpty;
    this.title.textContent = this.studio.isEmpty ? "" : this.studio.character.name;
    this.studio.edited();
  }

  edited(): void {
    this.undoButton.disabled = !this.history.canUndo;
    this.redoButton.disabled = !this.history.canRedo;
    this.downloadButton.disabled = this.studio.isEmpty && !this.history.canUndo;
  }

  goTo(label: string): void {
    this.choose(this.modes.find((mode) => mode.label === label) ?? this.mode);
  }

  private get history(): History {
    return (this.entered && this.mode.history) || this.studio;
  }

  private choose(mode: Mode): void {
    this.studio.notices.clear();
    this.between(() => (this.mode = mode));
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
    try {
      if (mode.needs === "humanoid") studio.figure.rigged.skeleton.checkHumanoid();
      mode.enter(this.cleanup);
    } catch (error) {
      if (!(error instanceof VrrigError)) throw error;
      this.cleanup.run();
      return refuse(messageOf(error));
    }
    this.entered = true;
    return undefined;
  }

  private async take(files: File[]): Promise<void> {
    if (this.studio.runner.busy) return;
    for (const file of files) {
      const taker = this.modes.find((mode) => mode.accepts?.test(file.name));
      if (taker && (taker !== this.mode || !this.entered)) this.choose(taker);
      if (!taker && this.mode.needs === "nothing") this.goTo("Rig");
      if (!taker) await this.studio.open(file);
      else if (this.entered) await taker.open?.(file);
      else this.studio.notices.warn(`${file.name} is for a rigged character. Open or rig one, then try again.`);
    }
  }

  private async browse(): Promise<void> {
    await this.take([await chooseFile()]);
  }

  private download(): void {
    const { studio } = this;
    const own = this.entered ? this.mode.encode?.() : undefined;
    const character = own ?? (studio.isEmpty ? undefined : studio.character);
    if (character) download(character.glb, `${character.name}.glb`);
  }

  private press(event: KeyboardEvent): boolean {
    if (this.studio.runner.busy) return false;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") (key === "y" || event.shiftKey ? this.redoButton : this.undoButton).click();
      return key === "z" || key === "y";
    }
    const wanted = key === " " && event.target instanceof Element && event.target.matches("button, [type=checkbox]");
    return this.entered && !wanted && this.mode.takeKey?.(event) === true;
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
    // After a click, Space is for playing, and must not press the button again.
    addEventListener(
      "click",
      ({ detail }) => detail > 0 && document.querySelector<HTMLElement>("button:focus")?.blur(),
    );
    addEventListener("beforeunload", (event) => {
      if (this.studio.canUndo || this.modes.some(({ history }) => history?.canUndo)) event.preventDefault();
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      document.body.classList.remove("dropping");
      void this.take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  private createBar(): HTMLElement {
    const tabs = element("nav", "tabs");
    tabs.role = "tablist";
    for (const mode of this.modes) {
      const tab = button(mode.label, mode.icon, () => this.choose(mode), "tab");
      tab.role = "tab";
      this.tabs.set(mode, tab);
      tabs.append(tab);
    }
    const open = button("Open", FolderOpen, () => this.browse());
    const actions = element("div", "actions", this.undoButton, this.redoButton, open, this.downloadButton);
    return element("header", "", element("h1", "", icon(PersonStanding), "vrrig", this.title), tabs, actions);
  }

  private createViews(): HTMLElement {
    const views = Object.entries(VIEWS).map(([label, from]) => {
      const view = element("button", "", label);
      view.addEventListener("click", () => this.studio.viewport.look(from));
      return view;
    });
    return element("div", "views", ...views);
  }

  private createWelcome(): HTMLElement {
    const mannequin = () => this.studio.replace(createMannequin(this.studio.context));
    return element(
      "div",
      "welcome",
      icon(Upload),
      element("h2", "", "Drop a character here"),
      note("GLB, VRM, OBJ, STL or PLY. It never leaves this device."),
      element(
        "div",
        "row",
        button("Take the mannequin", PersonStanding, mannequin, "primary"),
        button("Choose a file", FolderOpen, () => this.browse()),
        button("Sketch one", PenTool, () => this.goTo("Sketch")),
      ),
    );
  }
}
