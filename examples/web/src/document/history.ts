import type { Work } from "./work.ts";

/** No more than the 128 that a sketch keeps of its own. */
const STEPS_KEPT = 128;
/** Each holds a whole file. */
const CHARACTERS_KEPT = 16;

export interface Step {
  /** What was done, to follow "Undo: ". */
  readonly label: string;
  /** The result. */
  readonly work: Work;
  /** Brings the place where it was done into view. */
  readonly reveal: () => void;
}

export type Way = "undo" | "redo";

/** One step either way: the edit that is undone or done again, and the work as it then stands. */
export interface Move {
  step: Step;
  work: Work;
}

/** Every edit of the page, in one line. */
export class History {
  private start: Work = { trackerCount: 3, sketchEdits: 0 };
  private readonly steps: Step[] = [];
  private done = 0;

  get work(): Work {
    return this.after(this.done);
  }

  /** False if closing the page would lose no more than one file that was opened. */
  get holdsWork(): boolean {
    return this.steps.length > 1 || this.steps.some(({ work }) => work.sketchEdits > 0);
  }

  peek(way: Way): Move | undefined {
    const step = this.steps[way === "undo" ? this.done - 1 : this.done];
    return step && { step, work: way === "undo" ? this.after(this.done - 1) : step.work };
  }

  move(way: Way): void {
    if (this.peek(way)) this.done += way === "undo" ? -1 : 1;
  }

  push(step: Step): void {
    this.steps.splice(this.done, Infinity, step);
    const characters = () => new Set(this.steps.map(({ work }) => work.character)).size;
    while (this.steps.length > STEPS_KEPT || characters() > CHARACTERS_KEPT) {
      this.start = this.steps.shift()?.work ?? this.start;
    }
    this.done = this.steps.length;
  }

  private after(count: number): Work {
    return this.steps[count - 1]?.work ?? this.start;
  }
}
