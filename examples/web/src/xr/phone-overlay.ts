import { LocateFixed, X } from "lucide";
import { CURSOR_GRAB, CURSOR_TURN } from "vrrig";
import { centimetres, iconButton, slider } from "../ui/controls.ts";
import { element, onDrag } from "../ui/dom.ts";

interface Listener {
  resized(): void;
  placeAgain(): void;
  leave(): void;
}

/** The controls on a phone's screen, over the camera's picture. */
export class PhoneOverlay {
  readonly element: HTMLElement;
  /** Metres from the phone to the cursor. */
  distance = 0.3;
  /** The character's longest side in metres. */
  size = 0.5;
  private readonly hint = element("p", "hint");
  private readonly grab = this.createHold("grab", "Grab", CURSOR_GRAB);
  /** The cursor's buttons that each finger or controller holds down. */
  private readonly held = new Map<unknown, number>();
  private tapped = 0;

  constructor(listener: Listener) {
    const reach = { min: 0.1, max: 1.5, step: 0.01, value: this.distance, format: centimetres };
    const size = { min: 0.15, max: 2, step: 0.05, value: this.size, format: centimetres };
    const top = element(
      "div",
      "top",
      iconButton("Leave", X, () => listener.leave()),
      this.hint,
      iconButton("Place again", LocateFixed, () => listener.placeAgain()),
    );
    const sliders = element(
      "div",
      "sliders",
      slider("Reach", reach, (metres) => (this.distance = metres)),
      slider("Size", size, (metres) => {
        this.size = metres;
        listener.resized();
      }),
    );
    const bottom = element(
      "div",
      "bottom",
      sliders,
      this.grab,
      this.createHold("turn", "Turn", CURSOR_GRAB | CURSOR_TURN),
    );
    this.element = element("div", "overlay", top, bottom);
    // A touch on a control is not also a select event.
    for (const bar of [top, bottom]) bar.addEventListener("beforexrselect", (event) => event.preventDefault());
  }

  /** With 0, lets go. */
  hold(holder: unknown, buttons: number): void {
    this.held.set(holder, buttons);
    if (!buttons) this.held.delete(holder);
    this.tapped |= buttons;
  }

  /** The buttons that are down, or were at any time since the last call. */
  takeButtons(): number {
    const buttons = [...this.held.values()].reduce((all, some) => all | some, this.tapped);
    this.tapped = 0;
    this.grab.classList.toggle("down", buttons !== 0);
    return buttons;
  }

  say(hint: string, action: string): void {
    if (this.hint.textContent !== hint) this.hint.textContent = hint;
    if (this.grab.textContent !== action) this.grab.textContent = action;
  }

  private createHold(style: string, label: string, buttons: number): HTMLElement {
    const control = element("button", `hold ${style}`, label);
    onDrag(control, () => {
      this.hold(control, buttons);
      return { move: () => undefined, end: () => this.hold(control, 0) };
    });
    return control;
  }
}
