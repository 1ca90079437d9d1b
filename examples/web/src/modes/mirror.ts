import { RectangleGoggles } from "lucide";
import { MAX_PACKET_SIZE } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { Mode } from "../mode.ts";
import { Game, INVITATION, type Settings } from "../playground/game.ts";
import type { Weather } from "../playground/link.ts";
import { PACKET_RATE } from "../playground/twin.ts";
import type { Studio } from "../studio.ts";
import { facts, note, percent, section, slider, toggle } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import { sessionControls } from "../xr/session.ts";

const milliseconds = (seconds: number) => `${Math.round(1000 * seconds)} ms`;

/** A playground beside a mirror: the character as a game's avatar, and as another player would see it. */
export class MirrorMode implements Mode {
  readonly label = "Mirror";
  readonly icon = RectangleGoggles;
  readonly needs = "humanoid";
  readonly panel: HTMLElement;
  private readonly studio: Studio;
  private readonly settings: Settings = { lag: 0.1, jitter: 0.05, loss: 0.1, keepsOwnSize: false };
  private readonly ownSize: HTMLLabelElement;
  private game: Game | undefined;

  constructor(studio: Studio) {
    const { settings } = this;
    this.studio = studio;
    const weather = (label: string, name: keyof Weather, max: number, format: (value: number) => string) =>
      slider(label, { min: 0, max, step: 0.01, value: settings[name], format }, (value) => (settings[name] = value));
    this.ownSize = toggle("Keep its own size", settings.keepsOwnSize, (on) => {
      settings.keepsOwnSize = on;
      this.game?.player.keepOwnSize(on);
    });
    this.panel = element(
      "div",
      "",
      section(
        "Playground",
        facts({
          "Walk, run": "W A S D, Shift",
          "Turn, look": "← →, or drag",
          "Jump, crouch": "Space, C",
          "Hold the rail": "E",
          "Turn the view": "right button",
        }),
        this.ownSize,
      ),
      section(
        "The second avatar",
        note(
          `It knows only the packets that reach it. ${PACKET_RATE} are sent a second, of ${MAX_PACKET_SIZE} bytes each.`,
        ),
        weather("Lag", "lag", 0.5, milliseconds),
        weather("Jitter", "jitter", 0.2, milliseconds),
        weather("Loss", "loss", 1, percent),
      ),
      section(
        "Headset",
        ...sessionControls("immersive-vr", "Wear it", RectangleGoggles, () => this.game?.wear(), "a headset"),
        note("The left stick walks and the right one turns. A jumps, and a grip holds the rail."),
        note(`For a better fit: ${INVITATION.toLowerCase()}. With bare hands, pinch with both.`),
      ),
    );
  }

  get heading(): number | undefined {
    return this.game?.heading;
  }

  enter(cleanup: Cleanup): void {
    // A model in millimetres would be taller than the playground is long.
    const { height, likelyHeight } = this.studio.model.getStature();
    const input = this.ownSize.control as HTMLInputElement;
    input.disabled = height !== likelyHeight;
    input.checked = this.settings.keepsOwnSize &&= !input.disabled;
    this.game = new Game(this.studio, this.settings, cleanup);
  }
}
