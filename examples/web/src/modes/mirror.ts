import { RectangleGoggles } from "lucide";
import * as THREE from "three";
import { VrrigError } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { Mode } from "../mode.ts";
import { Mirror } from "../scene/mirror.ts";
import type { Studio } from "../studio.ts";
import { note, section } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import { messageOf } from "../ui/notices.ts";
import { requestSession, sessionControls } from "../xr/session.ts";
import { Wearer } from "../xr/wearer.ts";

const INVITATION = "Hold out your arms, palms down, and pull both triggers";
const ROOM = new THREE.Box3(new THREE.Vector3(-1.1, 0, -1.4), new THREE.Vector3(1.1, 2.4, 0.3));

/** Wears the character in a headset, before a mirror. */
export class MirrorMode implements Mode {
  readonly label = "Mirror";
  readonly icon = RectangleGoggles;
  readonly needs = "humanoid";
  readonly panel: HTMLElement;
  private readonly studio: Studio;
  private room: { mirror: Mirror; wearer: Wearer; cleanup: Cleanup } | undefined;

  constructor(studio: Studio) {
    this.studio = studio;
    this.panel = element(
      "div",
      "",
      section(
        "Headset",
        note("Wear the character before a mirror. Your head and hands move the whole body."),
        ...sessionControls("immersive-vr", "Wear it", RectangleGoggles, () => this.wear(), "a headset"),
      ),
      section("For a better fit", note(`${INVITATION}. With bare hands, pinch with both.`)),
    );
  }

  enter(cleanup: Cleanup): void {
    const { viewport, figure, library, context } = this.studio;
    const wearer = new Wearer(library, context, figure, cleanup);
    const mirror = cleanup.keep(new Mirror(figure));
    this.room = { mirror, wearer, cleanup };
    mirror.sign.write(INVITATION);
    wearer.standStill();
    mirror.reflect();
    viewport.show(mirror);
    figure.isCentreStage = false;
    viewport.frame(ROOM, 0, new THREE.Vector3(0.3, 0.1, 1));
    viewport.stage.grid.visible = false;
    cleanup.defer(() => {
      viewport.stage.grid.visible = true;
      viewport.frame(figure.bounds, figure.heading);
    });
  }

  private async wear(): Promise<void> {
    if (!this.room) return;
    const { viewport, figure } = this.studio;
    const { mirror, wearer } = this.room;
    const session = await requestSession("immersive-vr", {
      requiredFeatures: ["local-floor"],
      optionalFeatures: ["hand-tracking"],
    });
    const during = await viewport.present(session, "local-floor", this.room.cleanup);

    const body = wearer.createHeadlessBody();
    figure.add(body);
    figure.body.visible = false;
    viewport.scene.background = new THREE.Color(0x1a1e2b);
    during.defer(() => {
      figure.remove(body);
      // They share buffers, so the whole one must be sent to the GPU again.
      for (const { geometry } of [body, figure.body]) geometry.dispose();
      figure.body.visible = true;
      viewport.scene.background = null;
      wearer.standStill();
      mirror.reflect();
    });
    during.defer(
      viewport.onFrame(({ xr, elapsed }) => {
        if (xr) wearer.follow(xr.frame, xr.space, elapsed);
        mirror.reflect();
      }),
    );

    const pulled = new Set<XRInputSource>();
    session.addEventListener("selectend", ({ inputSource }) => pulled.delete(inputSource));
    session.addEventListener("selectstart", ({ inputSource }) => {
      if (pulled.add(inputSource).size === 2) mirror.sign.write(calibrate(wearer));
    });
  }
}

/** Gives what to tell the player. */
function calibrate(wearer: Wearer): string {
  try {
    return `Fitted: your eyes are ${wearer.calibrate().toFixed(2)} m up`;
  } catch (error) {
    if (error instanceof VrrigError) return messageOf(error);
    throw error;
  }
}
