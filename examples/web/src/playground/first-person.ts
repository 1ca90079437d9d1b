import * as THREE from "three";
import type { Model } from "vrrig";
import type { Figure } from "../scene/figure.ts";

/** Shows the figure without its head, which would be in the way of the wearer's eyes, until the call that it returns. */
export function hideHead(figure: Figure, model: Model): () => void {
  const seen = new Uint8Array(figure.vertexCount);
  model.getFirstPerson(seen, seen.length);
  const { geometry: whole, material } = figure.body;
  // Hidden triangles are emptied, not removed, so that each material keeps its range.
  const corners = Uint32Array.from(whole.index?.array ?? []);
  for (let i = 0; i < corners.length; i += 3) {
    if (corners.subarray(i, i + 3).some((vertex) => !seen[vertex])) corners.fill(0, i, i + 3);
  }
  const geometry = Object.assign(new THREE.BufferGeometry(), { attributes: whole.attributes, groups: whole.groups });
  const body = new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(corners, 1)), material);
  body.frustumCulled = false;
  body.castShadow = true;
  figure.add(body);
  figure.body.visible = false;
  return () => {
    figure.remove(body);
    // They share buffers, so the whole one must be sent to the GPU again.
    geometry.dispose();
    whole.dispose();
    figure.body.visible = true;
  };
}
