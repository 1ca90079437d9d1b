import type { IconNode } from "lucide";
import type { Cleanup } from "./cleanup.ts";
import type { Work } from "./document/work.ts";

export type Tab = "Rig" | "Pose" | "Sketch" | "Replay" | "Mirror";

/**
 * One tab of the page: a view of the studio's document, with no work of its own. The shell shows its elements while
 * it is chosen, and one mode is entered at a time.
 */
export interface Mode {
  readonly label: Tab;
  readonly icon: IconNode;
  /** What the character must have before the mode is entered. */
  readonly needs: "nothing" | "model" | "rig" | "humanoid";
  /** Controls: beside the viewport or, on a phone, below it. */
  readonly panel: HTMLElement;
  /** A strip along the bottom of the viewport, such as a timeline. */
  readonly dock?: HTMLElement;
  /** Radians about +Y from +Z to what counts as the front. Default: the character's, at rest. */
  readonly heading?: number | undefined;
  /** In a mode that shows something in place of the character: what Download gives, or null if there is nothing. */
  readonly subject?: (() => Partial<Work>) | null;

  /** Starts work on the studio's character. Whatever it adds to the scene, it has `cleanup` take back. */
  enter(cleanup: Cleanup): void;
  /** Shows the document as it is now. Follows enter(), and each edit or undo that leaves the character as it was. */
  refresh?(): void;
  /** Is given each key that no control wants, in lower case. True if the mode used it. */
  takeKey?(key: string): boolean;
}
