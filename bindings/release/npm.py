"""The npm package: the WebAssembly module, and its binding as JavaScript with types."""

import json
import shutil
from pathlib import Path

from . import notices
from .tree import ROOT, run

BINDING = ROOT / "bindings/wasm"
PAGE = ROOT / "examples/web"  # Its lock file pins the TypeScript compiler.
EXPORTS = {".": {"types": "./index.d.ts", "default": "./index.js"}, "./vrrig.wasm": "./vrrig.wasm"}


def write(folder: Path, scratch: Path) -> Path:
    run(BINDING / "build.sh")
    if not (PAGE / "node_modules").exists():
        run("npm", "ci", cwd=PAGE)
    package = scratch / "npm"
    options = {"noEmit": False, "declaration": True, "rewriteRelativeImportExtensions": True, "types": []}
    places = {"rootDir": str(BINDING / "src"), "outDir": str(package)}
    project = {"extends": str(PAGE / "tsconfig.json"), "compilerOptions": options | places}
    (scratch / "tsconfig.json").write_text(json.dumps(project | {"include": [places["rootDir"]]}), encoding="utf-8")
    run(PAGE / "node_modules/.bin/tsc", "--project", scratch)

    manifest = json.loads((BINDING / "package.json").read_text(encoding="utf-8")) | {"exports": EXPORTS}
    del manifest["private"]  # That keeps the bare TypeScript from being published by mistake.
    (package / "package.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    (package / "NOTICES.md").write_text(notices.compose(notices.LIBRARY), encoding="utf-8")
    shutil.copyfile(ROOT / "build-wasm/vrrig.wasm", package / "vrrig.wasm")
    shutil.copyfile(ROOT / "docs/web.md", package / "README.md")
    shutil.copyfile(ROOT / "LICENSE", package / "LICENSE")
    return folder / run("npm", "pack", "--silent", "--pack-destination", folder, cwd=package).strip()
