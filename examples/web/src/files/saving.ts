import { Download, X } from "lucide";
import { FORMAT_VRM } from "vrrig";
import type { Work } from "../document/work.ts";
import type { VrmOptions } from "../jobs/save.ts";
import type { Studio } from "../studio.ts";
import { button, field, note, row, toggle } from "../ui/controls.ts";
import { download, element } from "../ui/dom.ts";

/** Metres: what the library takes for a human size. */
const HEIGHTS = { least: 0.3, most: 3.5 };

/** Downloads the character with all its motion, and says what the file holds. */
export async function saveWork(studio: Studio, work: Partial<Work>, vrm?: VrmOptions): Promise<void> {
  const { character, take } = work;
  if (!character) return;
  const name = `${character.name}.${vrm ? "vrm" : "glb"}`;
  const { bytes, animations, warnings } = await studio.runner.run(`Writing ${name}`, "save", character, work, vrm);
  download(bytes, name);
  const held = animations.length ? `, with ${new Intl.ListFormat("en-GB").format(animations)}` : "";
  const scale = !vrm && take?.resizes && take.solution?.scale;
  const size = scale ? `It has the player's size: ${scale.toFixed(2)} times its own.` : "";
  studio.notices.tell([`Saved ${name}${held}.`, size], undefined, warnings);
}

/** Asks what a VRM must say of itself. */
export class VrmDialog {
  readonly element = element("dialog", "ask");
  private readonly studio: Studio;
  private readonly title = element("input");
  private readonly author = element("input");
  private readonly height = element("input");
  private readonly naming = element("div", "fields", field("Name", this.title), field("Author", this.author));
  private swings = true;

  constructor(studio: Studio) {
    this.studio = studio;
    Object.assign(this.height, { type: "number", required: true, min: HEIGHTS.least, max: HEIGHTS.most, step: "any" });
    const cancel = button("Cancel", X, () => this.element.close());
    cancel.type = "button";
    const form = element(
      "form",
      "",
      element("h2", "", "Download as VRM"),
      note("The avatar format of VR games and VTuber programs."),
      this.naming,
      field("Height in metres", this.height),
      toggle("Springs for hair and skirts", this.swings, (on) => (this.swings = on)),
      row(
        cancel,
        button("Download", Download, () => undefined, "primary"),
      ),
    );
    form.method = "dialog";
    form.addEventListener("submit", () => void this.save());
    this.element.append(form);
  }

  open(): void {
    const { character, model } = this.studio;
    this.title.value = character.name;
    this.height.value = model.getStature().likelyHeight.toFixed(2);
    // A VRM keeps its author's words.
    this.naming.hidden = model.format() === FORMAT_VRM;
    this.element.showModal();
  }

  private save(): Promise<void> {
    const { title, author, height, swings, studio } = this;
    const options = { title: title.value.trim(), author: author.value.trim(), height: height.valueAsNumber, swings };
    return saveWork(studio, studio.work, options);
  }
}
