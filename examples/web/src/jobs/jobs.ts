/** The long calls. They run in a worker with a library of its own, so models come and go as bytes. */
import { carry } from "./carry.ts";
import type { Host } from "./host.ts";
import { open, turn } from "./open.ts";
import { addSprings, bind, rig, suggest } from "./rig.ts";
import { save } from "./save.ts";
import { track } from "./track.ts";

export const JOBS = { open, turn, rig, suggest, bind, addSprings, track, carry, save };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [Host, ...infer Rest] ? Rest : never;
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface Request {
  code: WebAssembly.Module;
  name: JobName;
  input: unknown[];
}

export type Reply =
  { stage: string; fraction: number } | { output: unknown } | { message: string; code: number | null };
