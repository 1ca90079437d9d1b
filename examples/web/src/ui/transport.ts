import { Pause, Play } from "lucide";
import { iconButton, relabel } from "./controls.ts";
import { element } from "./dom.ts";

/** A play button, a clock and a playhead, for a motion that repeats. */
export class Transport {
  readonly button = iconButton("Play", Play, () => this.toggle());
  readonly clock = element("span", "clock figure");
  readonly scrubber = element("input", "scrubber");
  private readonly changed: () => void;
  private running = false;
  private now = 0;
  private end = 0;

  /** `changed` hears of each new time, and of starting and stopping. */
  constructor(changed: () => void) {
    this.changed = changed;
    Object.assign(this.scrubber, { type: "range", min: "0", step: "0.01", ariaLabel: "Time" });
    this.scrubber.addEventListener("input", () => this.set(this.scrubber.valueAsNumber, false));
    this.setLength(0);
  }

  get playing(): boolean {
    return this.running;
  }

  get time(): number {
    return this.now;
  }

  /** `shown` is how many seconds the scrubber spans. */
  setLength(seconds: number, shown = seconds): void {
    this.end = seconds;
    this.scrubber.max = String(shown);
    this.button.disabled = this.scrubber.disabled = seconds === 0;
    this.put(Math.min(this.now, shown), this.running);
  }

  toggle(): void {
    if (this.end > 0) this.set(this.now < this.end || this.running ? this.now : 0, !this.running);
  }

  /** Call it every frame. True while it plays. */
  advance(seconds: number): boolean {
    if (this.running) this.set((this.now + seconds) % this.end, true);
    return this.running;
  }

  set(time: number, playing: boolean): void {
    this.put(time, playing);
    this.changed();
  }

  /** Like set(), but tells nobody. */
  put(time: number, wanted: boolean): void {
    const playing = wanted && this.end > 0;
    if (playing !== this.running) relabel(this.button, playing ? "Pause" : "Play", playing ? Pause : Play);
    this.running = playing;
    this.now = this.scrubber.valueAsNumber = time;
    this.clock.textContent = `${time.toFixed(2)} s`;
  }
}
