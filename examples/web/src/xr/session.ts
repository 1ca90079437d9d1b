import type { IconNode } from "lucide";
import type { Tracker } from "vrrig";
import { TRACKED_BOTH } from "vrrig";
import { type Action, button, note } from "../ui/controls.ts";

/** A button that starts WebXR, and a note. Where the browser cannot, the button is off and the note says why. */
export function sessionControls(mode: XRSessionMode, label: string, shape: IconNode, start: Action, device: string) {
  const control = button(label, shape, start, "primary wide");
  const cause = note(isSecureContext ? `This needs ${device} with WebXR.` : "WebXR needs HTTPS or localhost.");
  const check = async (): Promise<void> => {
    cause.hidden = (await navigator.xr?.isSessionSupported(mode).catch(() => false)) === true;
    control.disabled = !cause.hidden;
  };
  control.disabled = true;
  navigator.xr?.addEventListener("devicechange", () => void check());
  void check();
  return [control, cause];
}

export function requestSession(mode: XRSessionMode, options: XRSessionInit): Promise<XRSession> {
  return navigator.xr?.requestSession(mode, options) ?? Promise.reject(new Error("this browser has no WebXR"));
}

/** WebXR's poses follow OpenXR's conventions, which are the library's. */
export function toTracker(pose: XRPose | null | undefined): Tracker {
  if (!pose) return { position: [0, 0, 0], rotation: [0, 0, 0, 1], flags: 0 };
  const { position: p, orientation: q } = pose.transform;
  return { position: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w], flags: TRACKED_BOTH };
}
