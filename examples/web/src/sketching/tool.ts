import type { IconNode } from "lucide";
import type { Context, Sketch } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { ScreenPoint, Viewport } from "../scene/viewport.ts";
import { element, onDrag } from "../ui/dom.ts";
import { Ink } from "../ui/ink.ts";
import type { Notices } from "../ui/notices.ts";
import type { Shapes } from "./shapes.ts";

/** What the sketching tools work on. */
export interface Bench {
  readonly context: Context;
  readonly sketch: Sketch;
  readonly shapes: Shapes;
  readonly viewport: Viewport;
  readonly notices: Notices;
  /** Call it after each edit of the sketch, with what to call that. It takes the tool up again. */
  edited(label: string): void;
}

export interface Tool {
  readonly label: string;
  readonly icon: IconNode;
  readonly options: HTMLElement;
  /** Starts work on the shapes as they are now. */
  takeUp(cleanup: Cleanup): void;
}

/** Inks each stroke over the viewport, and hands it over when the pen lifts. `straight` keeps only its ends. */
export function onStroke(
  viewport: Viewport,
  cleanup: Cleanup,
  straight: boolean,
  done: (stroke: ScreenPoint[]) => void,
): void {
  const ink = new Ink(straight ? "knife" : "pen");
  const paper = element("div", "paper", ink.element);
  viewport.element.append(paper);
  cleanup.defer(() => paper.remove());
  onDrag(paper, (press) => {
    const { left, top } = paper.getBoundingClientRect();
    const stroke: ScreenPoint[] = [press];
    return {
      move: (event) => {
        stroke[straight ? 1 : stroke.length] = event;
        ink.draw(stroke.map(({ clientX, clientY }) => ({ x: clientX - left, y: clientY - top })));
      },
      end: (moved) => {
        ink.draw();
        if (moved) done(stroke);
      },
    };
  });
}
