"""Writes the .meta file that Unity needs beside each file and folder of a package.

`python3 -m bindings.generator.unity_meta FOLDER` does so for a built package, which also holds plugins and licences.
"""

from __future__ import annotations

import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

from .api import Api

PACKAGE = "bindings/unity"
IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}
PLUGINS = {".dll": ("Windows", "Win64"), ".so": ("Linux", "Linux64")}

# In a package a plugin's folder decides nothing, so each platform is named.
PLUGIN_SETTINGS = """\
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {0}
  - first:
      Standalone: {1}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def assets(folder: Path) -> Iterator[Path]:
    """What Unity imports: it passes over hidden names and those that end in a tilde."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and not path.name.endswith(("~", ".meta")):
            yield path
            if path.is_dir():
                yield from assets(path)


def meta(package: Path, path: Path) -> str:
    """Scenes refer to a script by its GUID, which follows from its name alone so that it survives a move."""
    key = path.name if path.suffix == ".cs" else path.relative_to(package).as_posix()
    text = f"fileFormatVersion: 2\nguid: {uuid.uuid5(uuid.NAMESPACE_OID, f'vrrig/{key}').hex}\n"
    if path.is_dir():
        return f"{text}folderAsset: yes\nDefaultImporter:\n  externalObjects: {{}}\n"
    if path.suffix in PLUGINS:
        return f"{text}PluginImporter:\n  externalObjects: {{}}\n{PLUGIN_SETTINGS.format(*PLUGINS[path.suffix])}"
    return f"{text}{IMPORTERS.get(path.suffix, 'DefaultImporter')}:\n  externalObjects: {{}}\n"


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    root = Path(__file__).resolve().parents[2]
    return {f"{path.relative_to(root).as_posix()}.meta": meta(root / PACKAGE, path) for path in assets(root / PACKAGE)}


if __name__ == "__main__":
    built = Path(sys.argv[1])
    for asset in assets(built):
        Path(f"{asset}.meta").write_text(meta(built, asset), encoding="utf-8", newline="\n")
