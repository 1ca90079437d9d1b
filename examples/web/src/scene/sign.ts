import * as THREE from "three";

const PIXELS_HIGH = 128;

/** A rounded plate with a line of text, for WebXR, where the page's own elements may not show. It faces +Z. */
export class Sign extends THREE.Mesh<THREE.PlaneGeometry, THREE.MeshBasicMaterial> {
  private readonly canvas = document.createElement("canvas");
  private drawn = "";

  constructor(width: number, height: number) {
    super(
      new THREE.PlaneGeometry(width, height),
      new THREE.MeshBasicMaterial({ transparent: true, toneMapped: false }),
    );
    this.canvas.width = Math.round((PIXELS_HIGH * width) / height);
    this.canvas.height = PIXELS_HIGH;
    this.material.map = new THREE.CanvasTexture(this.canvas);
    this.material.map.colorSpace = THREE.SRGBColorSpace;
  }

  write(text: string, ink = "#eef1f8", plate = "#1d2230"): void {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.material.map || this.drawn === text + ink + plate) return;
    const { width, height } = this.canvas;
    this.drawn = text + ink + plate;
    this.name = text;
    pen.reset();
    pen.fillStyle = plate;
    pen.roundRect(0, 0, width, height, height / 4);
    pen.fill();
    pen.fillStyle = ink;
    pen.font = `600 ${0.42 * height}px "Inter Variable", sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(text, width / 2, 0.52 * height, width - height / 2);
    this.material.map.needsUpdate = true;
  }
}
