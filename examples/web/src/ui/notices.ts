import { CircleAlert, CircleCheck, type IconNode, TriangleAlert, X } from "lucide";
import { iconButton } from "./controls.ts";
import { element, icon } from "./dom.ts";

const SECONDS_SHOWN = 4;

/** One message at a time above the viewport. Good news fades; the rest stays until it is replaced or dismissed. */
export class Notices {
  readonly element = element("div", "notices");

  done(text: string): void {
    const notice = this.show("done", CircleCheck, text);
    setTimeout(() => notice.remove(), SECONDS_SHOWN * 1000);
  }

  warn(text: string): void {
    this.show("warning", TriangleAlert, text);
  }

  fail(error: unknown): void {
    this.show("error", CircleAlert, messageOf(error));
  }

  clear(): void {
    this.element.replaceChildren();
  }

  private show(kind: string, shape: IconNode, text: string): HTMLElement {
    const dismiss = iconButton("Dismiss", X, () => this.clear());
    const notice = element("div", `notice ${kind}`, icon(shape), element("p", "", text), dismiss);
    notice.role = kind === "error" ? "alert" : "status";
    this.element.replaceChildren(notice);
    return notice;
  }
}

/** The library gives a clause, and the page shows a sentence. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
