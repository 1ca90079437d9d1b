import * as THREE from "three";
import { VrrigError } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { Frame } from "../scene/viewport.ts";
import type { Studio } from "../studio.ts";
import { messageOf } from "../ui/notices.ts";
import { requestSession } from "../xr/session.ts";
import { Desk, EYES } from "./desk.ts";
import { hideHead } from "./first-person.ts";
import { Headset } from "./headset.ts";
import type { Input } from "./input.ts";
import type { Weather } from "./link.ts";
import { Player } from "./player.ts";
import { Room } from "./room.ts";
import { Twin } from "./twin.ts";

export const INVITATION = "Hold out your arms, palms down, and pull both triggers";

/** Seconds. A slow frame is taken in several steps, and what it has past the longest is dropped. */
const LONGEST = { step: 1 / 50, frame: 0.25 };
/** What the camera keeps in view about the player, and from where. It faces -Z. */
const SURROUNDINGS = new THREE.Box3(new THREE.Vector3(-1.8, 0, -0.5), new THREE.Vector3(1.8, 2.4, 0.5));
const OVER_THE_SHOULDER = new THREE.Vector3(0.32, 0.36, 1);
/** The camera looks at a point so many metres over the ground, at the player. */
const FOCUS = new THREE.Vector3(0, 1.05, 0);
const SKY = new THREE.Color(0x1a1e2b);

export interface Settings extends Weather {
  keepsOwnSize: boolean;
}

/** The playground while it is on the stage: one frame after another, from a desk or from a headset. */
export class Game {
  readonly player: Player;
  private readonly twin: Twin;
  private readonly studio: Studio;
  private readonly cleanup: Cleanup;
  private readonly desk: Desk;
  private readonly headset: Headset;
  private readonly room: Room;
  private clock = 0;

  constructor(studio: Studio, settings: Settings, cleanup: Cleanup) {
    const { viewport, figure, library } = studio;
    this.studio = studio;
    this.cleanup = cleanup;
    this.player = cleanup.keep(new Player(studio, settings.keepsOwnSize));
    this.twin = cleanup.keep(new Twin(studio, settings));
    this.room = cleanup.keep(new Room([figure, this.twin.figure]));
    this.desk = cleanup.keep(new Desk());
    this.headset = new Headset(library);

    this.player.setEyeHeight(EYES.standing);
    this.room.sign.visible = figure.isCentreStage = viewport.stage.floor.visible = false;
    viewport.show(this.room);
    viewport.element.append(this.desk.element);
    viewport.frame(SURROUNDINGS, 0, OVER_THE_SHOULDER);
    cleanup.defer(viewport.onFrame((frame) => this.advance(frame)));
    cleanup.defer(() => {
      viewport.stage.floor.visible = true;
      viewport.frame(figure.bounds, figure.heading);
    });
    this.advance({ elapsed: 0, xr: undefined });
  }

  /** Radians about +Y, from +Z to the way that the player faces. */
  get heading(): number {
    return new THREE.Euler().setFromQuaternion(this.player.walker.rotation, "YXZ").y + Math.PI;
  }

  /** Must come of a click. */
  async wear(): Promise<void> {
    const { viewport, figure, model } = this.studio;
    const { player, desk, room } = this;
    const options = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
    const session = await requestSession("immersive-vr", options);
    const during = await viewport.present(session, "local-floor", this.cleanup);
    during.defer(hideHead(figure, model));
    player.setEyeHeight(0);
    viewport.scene.background = SKY;
    room.sign.write(INVITATION);
    room.sign.visible = desk.element.hidden = true;
    during.defer(() => {
      player.setEyeHeight(EYES.standing);
      viewport.scene.background = null;
      room.sign.visible = desk.element.hidden = false;
    });

    const pulled = new Set<XRInputSource>();
    session.addEventListener("selectend", ({ inputSource }) => pulled.delete(inputSource));
    session.addEventListener("selectstart", ({ inputSource }) => {
      if (pulled.add(inputSource).size === 2) room.sign.write(this.calibrate());
    });
  }

  private advance({ elapsed, xr }: Frame): true {
    const { viewport, figure } = this.studio;
    const { player, twin, desk } = this;
    const [seconds, heading] = [Math.min(elapsed, LONGEST.frame), this.heading];
    const input = xr ? this.headset.read(xr.frame, xr.space) : desk.read(seconds);
    this.simulate(input, seconds);
    figure.place(player.status.root);
    figure.setPose(player.pose);
    twin.show(this.clock);

    viewport.stage.position.copy(player.walker.toWorld(input.head.position)).setY(player.walker.position.y);
    if (xr) viewport.placeOrigin(player.status.origin);
    else {
      viewport.follow(player.walker.position.clone().add(FOCUS), this.heading - heading);
      if (!player.holdsRail && input.hands[0].squeeze) desk.hold(false);
    }
    this.room.reflect(viewport.camera.getWorldPosition(new THREE.Vector3()));
    return true;
  }

  private simulate(input: Input, seconds: number): void {
    const steps = Math.ceil(seconds / LONGEST.step) || 1;
    for (let step = 0; step < steps; step++) {
      this.clock += seconds / steps;
      this.player.step(step === 0 ? input : { ...input, snap: 0, jumps: false }, seconds / steps);
      this.twin.hear(this.player, this.clock);
    }
  }

  /** Gives what to tell the player. */
  private calibrate(): string {
    try {
      return `Fitted: your eyes are ${this.player.calibrate().toFixed(2)} m up`;
    } catch (error) {
      if (error instanceof VrrigError) return messageOf(error);
      throw error;
    }
  }
}
