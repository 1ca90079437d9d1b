import { DiamondPlus } from "lucide";
import { button } from "../ui/controls.ts";
import { element, onDrag } from "../ui/dom.ts";
import type { Animator } from "./animator.ts";

/** Dragged keys land on multiples of this many seconds. */
const TIME_STEP = 0.05;

/** The timeline's dock: a key is clicked to go back to its pose, and dragged to another time. */
export class KeyStrip {
  readonly element: HTMLElement;
  private readonly animator: Animator;
  private readonly keys = element("div", "keys");
  private drawn = "";

  constructor(animator: Animator) {
    this.animator = animator;
    const { button: play, scrubber, clock } = animator.transport;
    const save = button("Save key", DiamondPlus, () => animator.addKey(), "primary");
    this.element = element("div", "strip", play, element("div", "track", this.keys, scrubber), clock, save);
  }

  update(): void {
    const { keyTimes, key: chosen, span } = this.animator;
    const state = JSON.stringify([keyTimes, chosen]);
    if (state === this.drawn) return;
    this.drawn = state;
    this.keys.replaceChildren(...keyTimes.map((time, key) => this.createKey(key, time, span)));
  }

  private createKey(key: number, time: number, span: number): HTMLElement {
    const { animator } = this;
    const diamond = element("button", key === animator.key ? "key selected" : "key");
    const place = (seconds: number): void => {
      diamond.style.left = `${(100 * seconds) / span}%`;
      diamond.dataset.time = seconds.toFixed(2);
    };
    place(time);
    diamond.ariaLabel = `Key ${key + 1}`;
    diamond.addEventListener("click", () => animator.recallKey(key));
    onDrag(diamond, (press) => {
      let wanted = time;
      return {
        move: (event) => {
          const shift = ((event.clientX - press.clientX) / this.keys.clientWidth) * span;
          place((wanted = Math.max(0, Math.round((time + shift) / TIME_STEP) * TIME_STEP)));
        },
        end: (moved) => {
          place(time);
          if (moved) animator.retimeKey(key, wanted);
        },
      };
    });
    return diamond;
  }
}
