import { instantiate } from "vrrig";
import { MirrorMode } from "./modes/mirror.ts";
import { PoseMode } from "./modes/pose.ts";
import { ReplayMode } from "./modes/replay.ts";
import { RigMode } from "./modes/rig.ts";
import { SketchMode } from "./modes/sketch.ts";
import { Shell } from "./shell.ts";
import { Studio } from "./studio.ts";
import { messageOf } from "./ui/notices.ts";

declare global {
  /** For the browser's console, and the tests. */
  var studio: Studio;
}

try {
  const code = await WebAssembly.compileStreaming(fetch(new URL("vrrig.wasm", import.meta.url)));
  globalThis.studio = new Studio(await instantiate(code), code);
  new Shell(studio, [
    new RigMode(studio),
    new PoseMode(studio),
    new SketchMode(studio),
    new ReplayMode(studio),
    new MirrorMode(studio),
  ]);
} catch (error) {
  document.querySelector(".loading")?.replaceChildren(`The page needs WebAssembly and WebGL 2. ${messageOf(error)}`);
  throw error;
}
