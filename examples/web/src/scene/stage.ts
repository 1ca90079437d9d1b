import * as THREE from "three";

const FLOOR_RADIUS = 1.1;

/** Lights and a floor, made for a character of size 1 and scaled to the real one. */
export class Stage extends THREE.Group {
  /** Hide it where the real floor is seen. The shadow stays. */
  readonly grid = createGrid();
  /** The grid and the shadow. Hide it where the scene has a ground of its own. */
  readonly floor = new THREE.Group();
  private readonly sun = new THREE.DirectionalLight(0xfff1e0, 2.3);

  constructor() {
    super();
    this.sun.position.set(0.9, 2.4, 1.5);
    this.sun.castShadow = true;
    this.sun.shadow.radius = 5;
    this.sun.shadow.mapSize.setScalar(1024);
    const rim = new THREE.DirectionalLight(0x9cc0ff, 1.3);
    rim.position.set(-2, 1, -1.6);
    rim.target = this.sun.target;

    const shade = new THREE.ShadowMaterial({ opacity: 0.32, depthWrite: false });
    const shadow = new THREE.Mesh(createFloor(), shade);
    shadow.receiveShadow = true;
    shadow.renderOrder = 1;
    this.add(this.sun, this.sun.target, rim, this.floor.add(this.grid, shadow));
  }

  /** Lies under a box. */
  fit(box: THREE.Box3): void {
    const size = box.getSize(new THREE.Vector3());
    const extent = Math.max(size.x, size.y, size.z) || 1;
    box.getCenter(this.position).setY(box.min.y);
    this.scale.setScalar(extent);

    // A shadow's camera ignores its parents' scale.
    const reach = extent * FLOOR_RADIUS;
    this.sun.shadow.camera.copy(new THREE.OrthographicCamera(-reach, reach, reach, -reach, extent, 5 * extent));
  }
}

/** The light of the sky, which belongs to the scene itself: it takes its direction from its place in the world. */
export function createSky(): THREE.Light {
  return new THREE.HemisphereLight(0xdfe8ff, 0x6b6258, 1.6);
}

function createFloor(): THREE.BufferGeometry {
  return new THREE.CircleGeometry(FLOOR_RADIUS, 48).rotateX(-Math.PI / 2);
}

/** A pool of light with grid lines, which both fade towards the edge. */
function createGrid(): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    transparent: true,
    depthWrite: false,
    vertexShader: `
      varying vec2 place;
      void main() {
        place = position.xz / ${FLOOR_RADIUS};
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      varying vec2 place;
      void main() {
        vec2 cell = place * 8.0;
        vec2 pixels = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
        float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
        float fade = 1.0 - smoothstep(0.1, 1.0, length(place));
        gl_FragColor = vec4(0.62, 0.68, 0.82, fade * (0.14 + 0.2 * line));
      }`,
  });
  return new THREE.Mesh(createFloor(), material);
}
