import type * as vrrig from "vrrig";
import { TRANSFORM_FLOATS } from "../character.ts";
import type { Figure } from "../scene/figure.ts";
import type { Studio } from "../studio.ts";
import { TWIN_OFFSET } from "./course.ts";
import { Link, type Weather } from "./link.ts";
import type { Player } from "./player.ts";

/** Packets a second. */
export const PACKET_RATE = 20;

/** The player as another machine would draw them, with both ends of the line between. */
export class Twin {
  readonly figure: Figure;
  private readonly link: Link;
  private readonly packer: vrrig.Packer;
  private readonly remote: vrrig.Remote;
  private readonly pose: Float32Array;
  private readonly jointCount: number;
  private readonly hide: () => void;
  private sent = 0;

  constructor(studio: Studio, weather: Weather) {
    const { skeleton } = studio.figure.rigged;
    this.link = new Link(weather);
    this.packer = studio.context.packerCreate(skeleton);
    this.remote = studio.context.remoteCreate(skeleton);
    this.jointCount = skeleton.jointCount();
    this.pose = new Float32Array(this.jointCount * TRANSFORM_FLOATS);
    this.figure = Object.assign(studio.createDouble(), { name: "twin" });
    this.hide = studio.viewport.showFigure(this.figure);
  }

  /** Sends a packet if one is due, and takes in those that have arrived. */
  hear({ pose, status: { root, teleports } }: Player, now: number): void {
    if (now * PACKET_RATE >= this.sent) {
      this.link.send(this.packer.encode(pose, this.jointCount, { time: now, root, teleports, fingers: 1 }), now);
      this.sent++;
    }
    for (const packet of this.link.receive(now)) this.remote.receive(packet, packet.length, now);
  }

  show(now: number): void {
    const { figure, remote, pose } = this;
    remote.sample(now, pose, this.jointCount);
    const { root, hasPose } = remote.getStatus();
    figure.visible = hasPose !== 0;
    figure.place(root);
    figure.position.add(TWIN_OFFSET);
    figure.setPose(pose);
  }

  destroy(): void {
    this.hide();
    for (const part of [this.figure, this.remote, this.packer]) part.destroy();
  }
}
