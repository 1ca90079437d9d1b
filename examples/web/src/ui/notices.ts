import { CircleAlert, CircleCheck, type IconNode, Info, TriangleAlert, X } from "lucide";
import { type Action, button, iconButton } from "./controls.ts";
import { element, icon } from "./dom.ts";

const SECONDS_SHOWN = 4;

/** A next step, as a button. */
export interface Offer {
  label: string;
  icon: IconNode;
  action: Action;
}

/** One message at a time, under the panel. Good news fades; the rest stays until the next edit or message. */
export class Notices {
  readonly element = element("div", "notices");

  done(text: string): void {
    const notice = this.show("done", CircleCheck, text);
    setTimeout(() => notice.remove(), SECONDS_SHOWN * 1000);
  }

  /** Shows those sentences that are not empty, if any. With the library's warnings, a line each, it is a warning. */
  tell(sentences: string[], offer?: Offer, warnings = ""): void {
    const lines = [sentences.filter(Boolean).join(" "), ...warnings.split("\n").filter(Boolean).map(messageOf)];
    const text = lines.join("\n").trim();
    if (warnings) this.warn(text, offer);
    else if (text) this.show("news", Info, text, offer);
  }

  warn(text: string, offer?: Offer): void {
    this.show("warning", TriangleAlert, text, offer);
  }

  fail(error: unknown, offer?: Offer): void {
    this.show("error", CircleAlert, messageOf(error), offer);
  }

  clear(): void {
    this.element.replaceChildren();
  }

  private show(kind: string, shape: IconNode, text: string, offer?: Offer): HTMLElement {
    const dismiss = iconButton("Dismiss", X, () => this.clear());
    const notice = element("div", `notice ${kind}`, icon(shape), element("p", "", text), dismiss);
    if (offer) notice.append(button(offer.label, offer.icon, offer.action, "offer"));
    notice.role = kind === "error" ? "alert" : "status";
    this.element.replaceChildren(notice);
    return notice;
  }
}

/** The library gives a clause, and the page shows a sentence. A file's name keeps its case. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^\p{Ll}(?!\S*\.\w)/u, (letter) => letter.toUpperCase()) + (/[.?]$/.test(text) ? "" : ".");
}
