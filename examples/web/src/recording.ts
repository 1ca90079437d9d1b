import { type Recording, ROLE_COUNT, type Tracker } from "vrrig";

export function frameOf(recording: Recording, frame: number): Tracker[] {
  const trackers = new Array<Tracker>(ROLE_COUNT);
  recording.getFrame(frame, trackers, trackers.length);
  return trackers;
}
