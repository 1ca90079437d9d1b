import type { Context, Progress } from "vrrig";

/** What a job is given before its own input. */
export interface Host {
  context: Context;
  progress: Progress;
}
