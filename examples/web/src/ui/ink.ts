const SVG = "http://www.w3.org/2000/svg";

/** In CSS pixels from the viewport's corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** Lines over the viewport. */
export class Ink {
  readonly element = document.createElementNS(SVG, "svg");
  private readonly path = document.createElementNS(SVG, "path");

  constructor(style: string) {
    this.element.classList.add("ink", style);
    this.element.append(this.path);
  }

  /** Replaces what is drawn. */
  draw(...lines: Pixel[][]): void {
    const steps = lines.flatMap((line) => line.map(({ x, y }, i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`));
    this.path.setAttribute("d", steps.join(""));
  }
}
