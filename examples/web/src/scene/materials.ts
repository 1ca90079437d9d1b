import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** A run of the library's merged triangles. With no material it is clay. */
export interface Part {
  triangleCount: number;
  material: THREE.Material | undefined;
  /** Its vertex colours, and the place of the first among the merged vertices. */
  colours?: { firstVertex: number; values: THREE.BufferAttribute } | undefined;
}

interface Primitive {
  attributes: { POSITION?: number; COLOR_0?: number };
  indices?: number;
  material?: number;
  mode?: number;
}

interface Document {
  scene?: number;
  scenes: { nodes?: number[] }[];
  nodes: { mesh?: number; children?: number[] }[];
  meshes: { primitives: Primitive[] }[];
  accessors: { count: number }[];
}

const MODE_TRIANGLES = 4;

/** Metal only reflects its surroundings, and the stage has none. */
const MOST_METALNESS = 0.3;

/** The looks of a GLB, in the order in which the library merges its primitives. None if three.js cannot read it. */
export async function loadParts(glb: Uint8Array<ArrayBuffer>): Promise<Part[]> {
  try {
    const { parser } = await new GLTFLoader().parseAsync(glb.buffer, "");
    const document = parser.json as Document;
    const parts: Part[] = [];
    for (const { primitive, firstVertex } of shownPrimitives(document)) {
      const index = primitive.material;
      const material =
        index === undefined ? undefined : ((await parser.getDependency("material", index)) as THREE.Material);
      if (material instanceof THREE.MeshStandardMaterial)
        material.metalness = Math.min(material.metalness, MOST_METALNESS);
      const { COLOR_0 } = primitive.attributes;
      const values =
        COLOR_0 === undefined
          ? undefined
          : ((await parser.getDependency("accessor", COLOR_0)) as THREE.BufferAttribute);
      const colours = values && { firstVertex, values };
      parts.push({ triangleCount: countTriangles(document, primitive), material, colours });
    }
    return parts;
  } catch {
    return [];
  }
}

/** The primitives of one node that name the same positions share their vertices. */
function* shownPrimitives(document: Document): Generator<{ primitive: Primitive; firstVertex: number }> {
  const shown = new Set(document.scenes[document.scene ?? 0]?.nodes);
  for (const node of shown) for (const child of document.nodes[node]?.children ?? []) shown.add(child);
  let vertexCount = 0;
  for (const [node, { mesh }] of document.nodes.entries()) {
    const firsts = new Map<number, number>();
    for (const primitive of (shown.has(node) && document.meshes[mesh ?? -1]?.primitives) || []) {
      const { POSITION } = primitive.attributes;
      if (POSITION === undefined) continue;
      const firstVertex = firsts.get(POSITION) ?? vertexCount;
      if (!firsts.has(POSITION)) vertexCount += document.accessors[POSITION]?.count ?? 0;
      firsts.set(POSITION, firstVertex);
      yield { primitive, firstVertex };
    }
  }
}

function countTriangles(document: Document, { attributes, indices, mode = MODE_TRIANGLES }: Primitive): number {
  const corners = document.accessors[indices ?? attributes.POSITION ?? -1]?.count ?? 0;
  if (mode < MODE_TRIANGLES || corners < 3) return 0;
  return mode === MODE_TRIANGLES ? Math.floor(corners / 3) : corners - 2;
}
