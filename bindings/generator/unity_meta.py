"""Writes the .meta file that Unity needs beside each file and folder of a package."""

from __future__ import annotations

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

# Source is for every platform that has no binary, but for UWP, whose compiler needs a flag for C's atomics. The name
# in Runtime/Core/Interop/Native.cs follows the same rule.
SOURCE_SUFFIXES = (".c", ".cpp", ".h")
SOURCE_SETTINGS = """\
  serializedVersion: 2
  platformData:
  - first:
      : Any
    second:
      enabled: 0
      settings:
        Exclude Editor: 1
        Exclude Linux64: 1
        Exclude Win: 1
        Exclude Win64: 1
        Exclude WindowsStoreApps: 1
  - first:
      Any:
    second:
      enabled: 1
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 0
      settings:
        DefaultValueInitialized: true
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
    if path.suffix in SOURCE_SUFFIXES:
        return f"{text}PluginImporter:\n  externalObjects: {{}}\n{SOURCE_SETTINGS}"
    return f"{text}{IMPORTERS.get(path.suffix, 'DefaultImporter')}:\n  externalObjects: {{}}\n"


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    root = Path(__file__).resolve().parents[2]
    return {f"{path.relative_to(root).as_posix()}.meta": meta(root / PACKAGE, path) for path in assets(root / PACKAGE)}


def write_all(built: Path) -> None:
    """For a built package, which also holds plugins and licences."""
    for asset in assets(built):
        Path(f"{asset}.meta").write_text(meta(built, asset), encoding="utf-8", newline="\n")
