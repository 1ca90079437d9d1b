import type { Context, Library } from "vrrig";
import { type Character, decode } from "./character.ts";
import { Runner } from "./jobs/runner.ts";
import type { History } from "./mode.ts";
import { Figure } from "./scene/figure.ts";
import { loadParts } from "./scene/materials.ts";
import { Viewport } from "./scene/viewport.ts";
import { Notices } from "./ui/notices.ts";

const CHARACTERS_KEPT = 16;

/** The shell's side of the studio. */
export interface Observer {
  /** Calls `change`, which replaces the character, while no mode is entered. */
  between(change: () => void): void;
  /** Something has changed what can be undone or downloaded. */
  edited(): void;
  /** Chooses a tab by its label. */
  goTo(label: string): void;
}

/** What every mode works on and with: the character, the library and the viewport. */
export class Studio implements History {
  readonly library: Library;
  readonly context: Context;
  readonly runner: Runner;
  readonly viewport = new Viewport();
  readonly notices = new Notices();
  observer: Observer | undefined;
  private shown: { character: Character; figure: Figure } | undefined;
  private readonly past: Character[] = [];
  private readonly future: Character[] = [];
  private changes = Promise.resolve();

  constructor(library: Library, code: WebAssembly.Module) {
    this.library = library;
    this.context = library.contextCreate();
    this.runner = new Runner(code);
  }

  get isEmpty(): boolean {
    return !this.shown;
  }

  get character(): Character {
    return this.require().character;
  }

  get figure(): Figure {
    return this.require().figure;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  async open(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { glb, warnings } = await this.runner.run(`Opening ${file.name}`, "open", bytes);
    await this.replace({ name: file.name.replace(/\.[^.]*$/, ""), glb });
    if (warnings) this.notices.warn(`Passed over: ${warnings.trim()}`);
  }

  /** One step to undo. */
  replace(character: Character): Promise<void> {
    return this.enqueue(async () => {
      await this.show(character, (before) => {
        if (before) this.past.push(before);
        this.past.splice(0, this.past.length - CHARACTERS_KEPT);
        this.future.length = 0;
      });
    });
  }

  undo(): Promise<void> {
    return this.step(this.past, this.future);
  }

  redo(): Promise<void> {
    return this.step(this.future, this.past);
  }

  /** Tells the shell, and asks for a frame. */
  edited(): void {
    this.observer?.edited();
    this.viewport.redraw();
  }

  private require() {
    if (!this.shown) throw new TypeError("there is no character");
    return this.shown;
  }

  private step(from: Character[], to: Character[]): Promise<void> {
    return this.enqueue(async () => {
      const character = from.at(-1);
      if (!character) return;
      await this.show(character, (before) => {
        from.pop();
        if (before) to.push(before);
      });
    });
  }

  // Textures take a while to decode, and quick changes must not overtake each other.
  private enqueue(change: () => Promise<void>): Promise<void> {
    const done = this.changes.then(change);
    this.changes = done.catch(() => undefined);
    return done;
  }

  private async show(character: Character, record: (before: Character | undefined) => void): Promise<void> {
    const parts = await loadParts(character.glb);
    using model = decode(this.context, character.glb);
    const figure = new Figure(this.context, model, { parts });
    this.notices.clear();
    this.observer?.between(() => {
      const before = this.shown;
      record(before?.character);
      before?.figure.destroy();
      this.shown = { character, figure };
      this.viewport.show(figure);
      if (before?.character.name !== character.name) this.viewport.frame(figure.bounds);
    });
  }
}
