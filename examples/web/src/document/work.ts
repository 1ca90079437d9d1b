/** The document: all that the user has made. It is plain data that never changes, so a worker can be handed any of it. */
import type { Tracker } from "vrrig";
import type { Character, Vector } from "../character.ts";

export interface Work {
  readonly character?: Character | undefined;
  /** For the character's present skeleton, like the take's solution. */
  readonly posing?: Posing | undefined;
  readonly take?: Take | undefined;
  readonly calibration?: Calibration | undefined;
  /** How many trackers are strapped to a motion. */
  readonly trackerCount: number;
  /** Where the user says that joints are, by their names, while those are being placed. */
  readonly markers?: Readonly<Record<string, Vector>> | undefined;
  /** The library keeps a sketch's states. This is how many edits lead to the present one. */
  readonly sketchEdits: number;
}

export const SLOTS = ["A", "B", "C", "D"] as const;

export interface Posing {
  /** An encoded timeline. */
  readonly keys: Uint8Array;
  /** The pose in progress. */
  readonly stance: Stance;
}

export interface Stance {
  readonly pose: Float32Array;
  /** The names of the pinned handles. */
  readonly pins: readonly string[];
}

/** What drives the character under Replay. */
export interface Take {
  readonly name: string;
  /** A tracker CSV, a file of motion to strap trackers to, or the library's own performance. */
  readonly source: { csv: Uint8Array } | { motion: Uint8Array } | "sample";
  /** True if the download is to have the player's size. */
  readonly resizes: boolean;
  /** Absent while the character is no humanoid. */
  readonly solution?: Solution | undefined;
}

export interface Solution {
  readonly csv: Uint8Array;
  readonly clip: { frameCount: number; jointCount: number; times: Float64Array; poses: Float32Array };
  readonly scale: number;
  readonly eyeHeight: number;
}

/** The player's T-pose, for tracker files. */
export interface Calibration {
  readonly name: string;
  readonly trackers: Tracker[];
}

/** What goes with a character that another replaces. */
export const FRESH_START = { posing: undefined, take: undefined, markers: undefined } as const;
