import type * as THREE from "three";
import type { Tracker } from "vrrig";

/** Metres a second. */
export const SPEEDS = { walking: 1.4, running: 3.5 };

/** How the player asks to be moved. */
export interface Wish {
  /** In the tracking space. */
  velocity: THREE.Vector3;
  /** To the left: radians a second, and radians at once. */
  turn: number;
  snap: number;
  jumps: boolean;
}

export interface HandInput {
  /** Not tracked at a desk. */
  grip: Tracker;
  /** From 0, open, to 1. */
  trigger: number;
  squeeze: number;
  /** Of a tracked bare hand, as OpenXR lists them. */
  joints?: Tracker[];
}

/** One frame of a headset, or of a desk that stands in for one. Poses are in the tracking space. */
export interface Input extends Wish {
  head: Tracker;
  /** Left and right. */
  hands: [HandInput, HandInput];
}

/** A stick that rests may be this far from its middle. */
const DEAD_ZONE = 0.15;

/** Most of a stick's travel is for walking, and its rim for running. */
export function speedOf(stick: THREE.Vector2): THREE.Vector2 {
  const push = Math.min(1, Math.max(0, stick.length() - DEAD_ZONE) / (1 - DEAD_ZONE));
  return stick.clone().setLength(SPEEDS.walking * push + (SPEEDS.running - SPEEDS.walking) * push ** 8);
}
