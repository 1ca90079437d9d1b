import { Undo2 } from "lucide";
import type { Context, Library, Model } from "vrrig";
import { type Character, decode } from "./character.ts";
import { Cleanup } from "./cleanup.ts";
import { History, type Way } from "./document/history.ts";
import { FRESH_START, type Work } from "./document/work.ts";
import type { Axes } from "./jobs/open.ts";
import { Runner } from "./jobs/runner.ts";
import type { Tab } from "./mode.ts";
import { Figure, type Look } from "./scene/figure.ts";
import { loadParts } from "./scene/materials.ts";
import { Viewport } from "./scene/viewport.ts";
import { Notices, type Offer } from "./ui/notices.ts";

/** The shell's side of the studio. */
export interface Observer {
  readonly tab: Tab;
  /** Calls `change`, which replaces the character, while no mode is entered. */
  between(change: () => void): void;
  /** The rest of the document has changed. */
  refresh(): void;
  goTo(tab: Tab): void;
}

/** The character, made ready to work on. */
interface Shown {
  character: Character;
  model: Model;
  look: Look;
  figure: Figure;
}

/** What every mode works on and with: the document and its history, the library and the viewport. */
export class Studio {
  readonly library: Library;
  readonly context: Context;
  readonly runner: Runner;
  readonly viewport = new Viewport();
  readonly notices = new Notices();
  readonly history = new History();
  readonly undoOffer: Offer = { label: "Undo that", icon: Undo2, action: () => this.step("undo") };
  observer: Observer | undefined;
  private shown: Shown | undefined;
  private readonly shownCleanup = new Cleanup();
  private changes = Promise.resolve();

  constructor(library: Library, code: WebAssembly.Module) {
    this.library = library;
    this.context = library.contextCreate();
    this.runner = new Runner(code);
  }

  get work(): Work {
    return this.history.work;
  }

  get isEmpty(): boolean {
    return !this.shown;
  }

  get character(): Character {
    return this.require().character;
  }

  get model(): Model {
    return this.require().model;
  }

  get figure(): Figure {
    return this.require().figure;
  }

  /** Another figure of the character, for the caller to destroy. */
  createDouble(): Figure {
    return new Figure(this.context, this.model, this.require().look);
  }

  /** One step to undo, which leaves the character as it is. `reveal` brings what it changed into view in its tab. */
  edit(label: string, change: Omit<Partial<Work>, "character">, reveal?: () => void): void {
    this.record(label, change, reveal);
    this.observer?.refresh();
  }

  /** One step to undo: another character, without the keys and the take of the last. Gives what to say of that. */
  async replace(label: string, character: Character): Promise<string> {
    const replaced = this.work.character;
    await this.enqueue(async () => {
      const next = await this.prepare(character);
      this.show(next, () => this.record(label, { ...FRESH_START, character }));
      this.frameFigure();
    });
    return replaced
      ? `“${character.name}” has taken the place of “${replaced.name}”. Undo brings that back, with its work.`
      : "";
  }

  /** One step to undo: the same character with a new rig, which takes over the keys and the take. Gives what was lost. */
  async revise(label: string, character: Character, turn?: Axes): Promise<string> {
    const { work } = this;
    const carried =
      work.posing || work.take
        ? await this.runner.run("Carrying the motion over", "carry", work, character.glb, turn)
        : {};
    await this.enqueue(async () => {
      const next = await this.prepare(character);
      this.show(next, () => this.record(label, { ...FRESH_START, ...carried, character }));
      if (turn) this.frameFigure();
    });
    const lost = [
      ...(work.posing && !carried.posing ? ["the poses"] : []),
      ...(work.take?.solution && !carried.take?.solution ? [work.take.name] : []),
    ];
    return lost.length ? `This skeleton cannot take ${lost.join(" or ")}. Undo brings back the one that could.` : "";
  }

  /** Undoes or redoes, in the tab where the edit was made, so that nothing changes out of sight. */
  step(way: Way): Promise<void> {
    return this.enqueue(async () => {
      const [from, move] = [this.work, this.history.peek(way)];
      if (!move) return;
      const { character } = move.work;
      if (character === from.character) this.history.move(way);
      else {
        const next = character && (await this.prepare(character));
        if (this.work !== from) return next && discard(next);
        const seen = this.shown?.figure.bounds;
        this.show(next, () => this.history.move(way));
        if (next && !seen?.equals(next.figure.bounds)) this.frameFigure();
      }
      move.step.reveal();
      this.observer?.refresh();
      this.notices.done(`${way === "undo" ? "Undone" : "Done again"}: ${move.step.label}.`);
    });
  }

  /** Looks at the character from its front, unless the mode shows something else. */
  frameFigure(): void {
    if (this.shown?.figure.isCentreStage) this.viewport.frame(this.figure.bounds, this.figure.heading);
  }

  private require(): Shown {
    if (!this.shown) throw new TypeError("there is no character");
    return this.shown;
  }

  private record(label: string, change: Partial<Work>, within?: () => void): void {
    const tab = this.observer?.tab ?? "Rig";
    const reveal = (): void => {
      within?.();
      this.observer?.goTo(tab);
    };
    this.history.push({ label, work: { ...this.work, ...change }, reveal });
    this.notices.clear();
  }

  // Textures take a while to decode, and quick changes must not overtake each other.
  private enqueue(change: () => Promise<void>): Promise<void> {
    const done = this.changes.then(change);
    this.changes = done.catch(() => undefined);
    return done;
  }

  private async prepare(character: Character): Promise<Shown> {
    const look = { parts: await loadParts(character.glb), forward: character.forward };
    const model = decode(this.context, character.glb);
    return { character, model, look, figure: new Figure(this.context, model, look) };
  }

  private show(next: Shown | undefined, advance: () => void): void {
    this.observer?.between(() => {
      advance();
      this.shownCleanup.run();
      this.shown = next;
      if (!next) return;
      this.shownCleanup.defer(() => discard(next));
      this.shownCleanup.defer(this.viewport.showFigure(next.figure));
    });
  }
}

function discard({ model, figure }: Shown): void {
  figure.destroy();
  model.destroy();
}
