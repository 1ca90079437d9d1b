import type { IconNode } from "lucide";
import type { Character } from "./character.ts";

export interface History {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): unknown;
  redo(): unknown;
}

/** One tab of the page. The shell shows its elements while it is chosen, and one mode is entered at a time. */
export interface Mode {
  readonly label: string;
  readonly icon: IconNode;
  /** What the character must have before the mode is entered. */
  readonly needs: "nothing" | "model" | "rig" | "humanoid";
  /** Controls: beside the viewport or, on a phone, below it. */
  readonly panel: HTMLElement;
  /** A strip along the bottom of the viewport, such as a timeline. */
  readonly dock?: HTMLElement;
  /** What Undo and Redo step through. Default: the studio's characters. */
  readonly history?: History | undefined;

  /** Starts work on the studio's character. Whatever it adds to the scene, it has `cleanup` take back. */
  enter(cleanup: Cleanup): void;

  /** The names of the files that are the mode's to open. Any other is read as a model. */
  readonly accepts?: RegExp;
  open?(file: File): Promise<void>;
  /** Is given each key that no control wants. True if the mode used it. */
  takeKey?(event: KeyboardEvent): boolean;
  /** What "Download" gives in this mode. Default: the studio's character. */
  encode?(): Character | undefined;
}

/** Steps to take when something ends, the last first. */
export class Cleanup {
  private readonly steps: (() => void)[] = [];

  defer(step: () => void): void {
    this.steps.push(step);
  }

  /** Has a handle or a part of the scene destroyed. */
  keep<Item extends { destroy(): void }>(item: Item): Item {
    this.defer(() => item.destroy());
    return item;
  }

  run(): void {
    for (const step of this.steps.splice(0).reverse()) step();
  }
}
