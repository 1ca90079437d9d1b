import * as vrrig from "vrrig";
import type { Posing, Stance } from "../document/work.ts";
import { FRAME_RATE } from "../jobs/save.ts";
import type { Studio } from "../studio.ts";
import { Transport } from "../ui/transport.ts";
import { handlesOf, stanceOf, takeStance } from "./stance.ts";

/** The scrubber spans at least so many seconds, and shows some more after the last key. */
const SHORTEST_SPAN = 2;
const SPARE_TIME = 0.8;

/** Keys that are nearer in time than this would have the same label. */
const SAME_TIME = 0.005;

/** Which animation is being worked on. It outlasts the animator. */
export interface SlotChoice {
  value: number;
}

/** The document's keys and pose in a poser and a timeline, worked alike from the desk and from a phone. */
export class Animator {
  readonly poser: vrrig.Poser;
  readonly transport = new Transport(() => this.preview());
  /** Hears of every change. */
  changed: () => void = () => undefined;
  /** The key that was saved or recalled last. */
  key: number | undefined;
  /** True while the figure shows the timeline, and not the poser. */
  previewing = false;
  private readonly studio: Studio;
  private readonly slots: SlotChoice;
  private readonly pose: Float32Array;
  private readonly untouched: Posing;
  private timeline: vrrig.Timeline;
  /** What the poser and the timeline hold. */
  private held: Posing;

  constructor(studio: Studio, slots: SlotChoice) {
    this.studio = studio;
    this.slots = slots;
    this.pose = studio.figure.restPose();
    this.poser = studio.context.poserCreate(studio.figure.rigged.skeleton);
    this.timeline = studio.context.timelineCreate(this.poser);
    this.held = this.untouched = { keys: this.timeline.encode(), stance: this.stance };
    this.transport.scrubber.addEventListener("change", () => this.settle());
    this.transport.button.addEventListener("click", () => this.settle());
  }

  get handles(): vrrig.PoseHandle[] {
    return handlesOf(this.poser);
  }

  get keyTimes(): number[] {
    return Array.from({ length: this.timeline.keyCount(this.slot) }, (_, key) => this.timeline.keyTime(this.slot, key));
  }

  get span(): number {
    return Math.max(SHORTEST_SPAN, (this.keyTimes.at(-1) ?? 0) + SPARE_TIME);
  }

  /** True if the last step was one of posing this character. */
  get canUndo(): boolean {
    const [move, { character, posing }] = [this.studio.history.peek("undo"), this.studio.work];
    return move !== undefined && move.work.character === character && move.work.posing !== posing;
  }

  /** Takes up what the document holds now. */
  refresh(): void {
    const posing = this.studio.work.posing ?? this.untouched;
    if (posing.keys !== this.held.keys) {
      const timeline = this.studio.context.timelineDecode(posing.keys, posing.keys.length, this.poser);
      this.timeline.destroy();
      this.timeline = timeline;
    }
    if (posing !== this.held) {
      takeStance(this.poser, posing.stance);
      this.key = undefined;
    }
    this.held = posing;
    this.show();
  }

  /** Call it when a handle is let go. */
  moved(handle: number): void {
    this.record(`move ${this.poser.handleName(handle)}`);
  }

  rest(): void {
    this.poser.setPose(null, this.jointCount);
    this.record("take the rest pose");
  }

  togglePin(handle: number): void {
    const pinned = this.handles[handle]?.pinned;
    this.poser.pin(handle, pinned ? 0 : 1);
    this.record(`${pinned ? "unpin" : "pin"} ${this.poser.handleName(handle)}`);
  }

  slotChosen(): void {
    this.key = undefined;
    this.show();
  }

  addKey(): void {
    const key = new Uint32Array(1);
    this.timeline.add(this.slot, vrrig.NEXT_KEY, key);
    this.key = key[0];
    this.record("save a key", this.timeline.encode());
  }

  replaceKey(): void {
    if (this.key === undefined) return;
    this.timeline.replace(this.slot, this.key);
    this.record(`replace key ${this.key + 1}`, this.timeline.encode());
  }

  /** The chosen key, or else the last. */
  removeKey(): void {
    const key = this.key ?? this.keyTimes.length - 1;
    if (key < 0) return;
    this.timeline.remove(this.slot, key);
    this.key = undefined;
    this.record(`delete key ${key + 1}`, this.timeline.encode());
  }

  retimeKey(key: number, time: number): void {
    const there = this.keyTimes.findIndex((other) => Math.abs(other - time) < SAME_TIME);
    if (there === key) return;
    if (there >= 0)
      throw new vrrig.VrrigError(vrrig.ERROR_ARGUMENT, `key ${there + 1} is at ${time.toFixed(2)} s already`);
    this.timeline.retime(this.slot, key, time, null);
    this.key = undefined;
    this.record(`retime key ${key + 1}`, this.timeline.encode());
  }

  recallKey(key: number): void {
    this.timeline.recall(this.slot, key);
    this.key = key;
    this.record(`go to key ${key + 1}`);
  }

  togglePlaying(): void {
    this.transport.toggle();
    this.settle();
  }

  /** A clip of the chosen slot, which has keys. */
  bake(): vrrig.Clip {
    return this.timeline.bake(this.slot, FRAME_RATE);
  }

  /** Stops playing, and shows the poser's pose. */
  show(): void {
    const times = this.keyTimes;
    this.previewing = false;
    this.transport.setLength(times.at(-1) ?? 0, this.span);
    this.transport.put(times[this.key ?? -1] ?? this.transport.time, false);
    this.poser.getPose(this.pose, this.jointCount);
    this.draw();
  }

  destroy(): void {
    this.timeline.destroy();
    this.poser.destroy();
  }

  private get slot(): number {
    return this.slots.value;
  }

  private get jointCount(): number {
    return this.studio.figure.rigged.skeleton.jointCount();
  }

  private get stance(): Stance {
    return stanceOf(this.poser, this.jointCount);
  }

  private record(label: string, keys = this.held.keys): void {
    const { slots, slot } = this;
    this.held = { keys, stance: this.stance };
    this.studio.edit(label, { posing: this.held }, () => (slots.value = slot));
  }

  private preview(): void {
    this.previewing = true;
    this.timeline.sample(this.slot, this.transport.time, this.pose, this.jointCount);
    this.draw();
  }

  /** Once the playhead is at rest, its pose is the one to work on. */
  private settle(): void {
    if (!this.previewing || this.transport.playing) return;
    this.poser.setPose(this.pose, this.jointCount);
    this.key = undefined;
    this.record(`go to ${this.transport.time.toFixed(2)} s`);
  }

  private draw(): void {
    this.studio.figure.setPose(this.pose);
    this.changed();
    this.studio.viewport.redraw();
  }
}
