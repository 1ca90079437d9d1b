import * as THREE from "three";

export function disposeMaterial(material: THREE.Material): void {
  for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
  material.dispose();
}

/** Takes an object out of the scene, and frees what it and its children hold on the GPU. */
export function dispose(root: THREE.Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material } = object as Partial<THREE.Mesh>;
    geometry?.dispose();
    [material ?? []].flat().forEach(disposeMaterial);
    if (object instanceof THREE.InstancedMesh) object.dispose();
  });
}
