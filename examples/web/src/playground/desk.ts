import { ArrowUpFromLine, Hand } from "lucide";
import * as THREE from "three";
import { TRACKED_BOTH } from "vrrig";
import { button } from "../ui/controls.ts";
import { element, onDrag } from "../ui/dom.ts";
import { toTracker } from "../xr/session.ts";
import { type Input, speedOf, SPEEDS } from "./input.ts";

/** Of a player of middling height, in metres: the eyes over the floor, and ahead of the spot that they stand on. */
export const EYES = { standing: 1.62, crouching: 1.15, ahead: 0.08 };
const CROUCH_BRISKNESS = 7;
const TURN_RATE = 2.4;
const RADIANS_A_PIXEL = 0.006;
const STEEPEST_LOOK = 1.1;

/** By their place on the keyboard, which is the same in every language. */
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA"],
  right: ["KeyD"],
  turnLeft: ["ArrowLeft"],
  turnRight: ["ArrowRight"],
  run: ["ShiftLeft", "ShiftRight"],
  crouch: ["KeyC"],
  jump: ["Space"],
  hold: ["KeyE"],
};
type Control = keyof typeof KEYS;

/** A keyboard and a mouse, or a touch screen, in place of a headset. The player has a head, and no hands are tracked. */
export class Desk {
  /** Lies over the viewport. A drag on it turns the player. */
  readonly element = element("div", "desk");
  private readonly holdButton = button("Hold the rail", Hand, () => this.hold(!this.holds));
  private readonly down = new Set<string>();
  private readonly listeners = new AbortController();
  /** To the right and forward, within a circle of radius 1. */
  private readonly stick = new THREE.Vector2();
  private eyeHeight = EYES.standing;
  private pitch = 0;
  /** Radians that the mouse has asked for, and that are yet to be turned. */
  private owedTurn = 0;
  private jumps = false;
  private holds = false;

  constructor() {
    const jump = button("Jump", ArrowUpFromLine, () => (this.jumps = true));
    const buttons = element("div", "", jump, this.holdButton);
    buttons.addEventListener("pointerdown", (event) => event.stopPropagation());
    this.element.append(element("div", "pad", buttons, this.createStick()));
    onDrag(this.element, (press) => {
      let last: { clientX: number; clientY: number } = press;
      return {
        move: (pointer) => {
          this.owedTurn -= (pointer.clientX - last.clientX) * RADIANS_A_PIXEL;
          this.pitch -= (pointer.clientY - last.clientY) * RADIANS_A_PIXEL;
          this.pitch = THREE.MathUtils.clamp(this.pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
          last = pointer;
        },
        end: () => undefined,
      };
    });
    addEventListener("keydown", (event) => this.press(event), this.listeners);
    addEventListener("keyup", ({ code }) => this.down.delete(code), this.listeners);
    addEventListener("blur", () => this.down.clear(), this.listeners);
  }

  hold(holds: boolean): void {
    this.holds = holds;
    this.holdButton.ariaPressed = String(holds);
  }

  /** `seconds` have passed since the last call. */
  read(seconds: number): Input {
    const axis = (plus: Control, minus: Control) => Number(this.isDown(plus)) - Number(this.isDown(minus));
    const keys = new THREE.Vector2(axis("right", "left"), axis("forward", "back")).normalize();
    const { x, y } = keys.multiplyScalar(this.isDown("run") ? SPEEDS.running : SPEEDS.walking).add(speedOf(this.stick));
    const wanted = this.isDown("crouch") ? EYES.crouching : EYES.standing;
    this.eyeHeight = THREE.MathUtils.damp(this.eyeHeight, wanted, CROUCH_BRISKNESS, seconds);
    const turn = axis("turnLeft", "turnRight") * TURN_RATE + (seconds && this.owedTurn / seconds);
    const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(this.pitch)).toArray();
    const hand = { grip: toTracker(null), trigger: 0, squeeze: Number(this.holds) };
    const { jumps } = this;
    if (seconds > 0) [this.owedTurn, this.jumps] = [0, false];
    return {
      head: { position: [0, this.eyeHeight, -EYES.ahead], rotation, flags: TRACKED_BOTH },
      hands: [hand, hand],
      velocity: new THREE.Vector3(x, 0, -y),
      turn,
      snap: 0,
      jumps,
    };
  }

  destroy(): void {
    this.listeners.abort();
    this.element.remove();
  }

  private isDown(control: Control): boolean {
    return KEYS[control].some((code) => this.down.has(code));
  }

  private press(event: KeyboardEvent): void {
    const { code, target } = event;
    const isControls = code === "Space" ? "button:focus-visible, input:focus-visible" : "[type=range]:focus-visible";
    const isTaken = /^(Space|Arrow)/.test(code) && target instanceof Element && target.matches(isControls);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (!Object.values(KEYS).flat().includes(code)) return;
    event.preventDefault();
    this.down.add(code);
    if (event.repeat) return;
    this.jumps ||= KEYS.jump.includes(code);
    if (KEYS.hold.includes(code)) this.hold(!this.holds);
  }

  private createStick(): HTMLElement {
    const knob = element("div", "knob");
    const base = element("div", "stick", knob);
    const push = (right: number, forward: number): void => {
      const { x, y } = this.stick.set(right, forward).clampLength(0, 1);
      knob.style.translate = `${60 * x}% ${-60 * y}%`;
    };
    onDrag(base, () => {
      const { left, top, width } = base.getBoundingClientRect();
      return {
        move: ({ clientX, clientY }) => push((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / width),
        end: () => push(0, 0),
      };
    });
    return base;
  }
}
