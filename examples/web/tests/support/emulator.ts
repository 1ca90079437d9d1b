/** Runs in the browser, and puts an emulated device in place of its WebXR. */
import { SyntheticEnvironmentModule } from "@iwer/sem";
import { metaQuest3, XRDevice } from "iwer";

declare global {
  var device: XRDevice;
  var emulate: (room?: unknown) => void;
}

// With a room it is a phone: one view, and a page over the camera's picture.
globalThis.emulate = (room) => {
  const supportedFeatures = [...metaQuest3.supportedFeatures, "dom-overlay" as const];
  globalThis.device = new XRDevice(
    { ...metaQuest3, supportedFeatures },
    { stereoEnabled: !room, fovy: room ? 1.05 : 1.6 },
  );
  device.installRuntime({ forceInstall: true });
  if (!room) return;
  device.installSEM(SyntheticEnvironmentModule);
  device.sem?.loadEnvironment(room);
};
