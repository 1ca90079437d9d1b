import * as vrrig from "vrrig";
import type { History } from "../mode.ts";
import type { Figure } from "../scene/figure.ts";
import type { Studio } from "../studio.ts";
import { Transport } from "../ui/transport.ts";
import { handlesOf } from "./handles.ts";

const FRAME_RATE = 30;

/** The scrubber spans at least so many seconds, and shows some more after the last key. */
const SHORTEST_SPAN = 2;
const SPARE_TIME = 0.8;

type Undoable = vrrig.Poser | vrrig.Timeline;

/** A character's poser and timeline, worked alike from the desk and from a phone. */
export class Animator implements History {
  readonly figure: Figure;
  readonly poser: vrrig.Poser;
  readonly transport = new Transport(() => this.preview());
  /** Hears of every change. */
  changed: () => void = () => undefined;
  slot = 0;
  /** The key that was saved or recalled last. */
  key: number | undefined;
  /** True while the figure shows the timeline, and not the poser. */
  previewing = false;
  private readonly studio: Studio;
  private readonly pose: Float32Array;
  private timeline: vrrig.Timeline;
  /** The poser and the timeline each keep their own steps. These say whose turn it is. */
  private readonly past: Undoable[] = [];
  private future: Undoable[] = [];

  constructor(studio: Studio) {
    this.studio = studio;
    this.figure = studio.figure;
    this.pose = this.figure.restPose();
    this.poser = studio.context.poserCreate(this.figure.rigged.skeleton);
    this.timeline = studio.context.timelineCreate(this.poser);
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

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  undo(): void {
    const owner = this.past.pop();
    if (owner?.undo()) this.future.push(owner);
    if (owner === this.timeline) this.key = undefined;
    this.show();
  }

  redo(): void {
    const owner = this.future.pop();
    if (owner?.redo()) this.past.push(owner);
    if (owner === this.timeline) this.key = undefined;
    this.show();
  }

  /** Call it when the poser has taken a step. */
  posed(): void {
    this.record(this.poser);
  }

  rest(): void {
    this.poser.setPose(null, this.jointCount);
    this.posed();
  }

  togglePin(handle: number): void {
    this.poser.pin(handle, this.handles[handle]?.pinned ? 0 : 1);
    this.posed();
  }

  chooseSlot(slot: number): void {
    [this.slot, this.key] = [slot, undefined];
    this.show();
  }

  addKey(): void {
    const key = new Uint32Array(1);
    this.timeline.add(this.slot, vrrig.NEXT_KEY, key);
    this.key = key[0];
    this.record(this.timeline);
  }

  replaceKey(): void {
    if (this.key === undefined) return;
    this.timeline.replace(this.slot, this.key);
    this.record(this.timeline);
  }

  /** The chosen key, or else the last. */
  removeKey(): void {
    const key = this.key ?? this.keyTimes.length - 1;
    if (key < 0) return;
    this.timeline.remove(this.slot, key);
    this.key = undefined;
    this.record(this.timeline);
  }

  retimeKey(key: number, time: number): void {
    this.timeline.retime(this.slot, key, time, null);
    this.key = undefined;
    this.record(this.timeline);
  }

  recallKey(key: number): void {
    this.timeline.recall(this.slot, key);
    this.key = key;
    this.posed();
  }

  togglePlaying(): void {
    this.transport.toggle();
    this.settle();
  }

  /** A clip of one slot, or none if it has no keys. */
  bake(slot: number): vrrig.Clip | undefined {
    return this.timeline.keyCount(slot) > 0 ? this.timeline.bake(slot, FRAME_RATE) : undefined;
  }

  /** Every slot's keys, or none if all are empty. */
  encodeKeys(): Uint8Array | undefined {
    for (let slot = 0; slot < vrrig.TIMELINE_SLOTS; slot++)
      if (this.timeline.keyCount(slot)) return this.timeline.encode();
    return undefined;
  }

  /** For a new animator. */
  decodeKeys(bytes: Uint8Array): void {
    const timeline = this.studio.context.timelineDecode(bytes, bytes.length, this.poser);
    this.timeline.destroy();
    this.timeline = timeline;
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

  private get jointCount(): number {
    return this.figure.rigged.skeleton.jointCount();
  }

  private record(owner: Undoable): void {
    this.past.push(owner);
    this.future = [];
    this.show();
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
    this.posed();
  }

  private draw(): void {
    this.figure.setPose(this.pose);
    this.changed();
    this.studio.edited();
  }
}
