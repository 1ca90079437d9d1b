"""What the command writes has no error, by Khronos's validator, that its input lacked."""

import json
import os
import shutil
import subprocess
import unittest

from command import DATA, SOURCE, CommandTest, needs_data

SAMPLES = SOURCE / "tests/io/samples"
SCRIPT = SOURCE / "tests/cli/validate_gltf.js"
THOROUGH = os.environ.get("VRRIG_THOROUGH") == "1"
AWKWARD = ("cool-loops", "godot-robot", "rigged-figure", "shark")


def has_validator():
    return shutil.which("node") and subprocess.run(["node", SCRIPT], capture_output=True, check=False).returncode == 0


@unittest.skipUnless(has_validator(), "gltf-validator is not installed (npm install gltf-validator)")
class ValidatorTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.written = {}

    def write(self, command, source, *words, suffix=".glb"):
        output = self.folder / f"{len(self.written)}-{command}-{source.stem}{suffix}"
        self.vrrig(command, source, *words, "-o", output)
        self.written[str(output)] = str(source) if source.suffix in (".glb", ".gltf", ".vrm") else None
        return output

    def assert_no_new_errors(self):
        files = {*self.written, *filter(None, self.written.values())}
        done = subprocess.run(["node", SCRIPT, *files], capture_output=True, text=True, check=False)
        errors = json.loads(done.stdout)
        for output, source in self.written.items():
            known = {error["code"] for error in errors.get(source, [])}
            self.assertEqual([error for error in errors[output] if error["code"] not in known], [], output)

    def test_the_samples(self):
        for name in ("post.gltf", "compressed.gltf", "house.obj", "tile.ply", "wedge.stl", "kick.bvh"):
            self.write("convert", SAMPLES / name, suffix=".gltf")
            self.write("convert", SAMPLES / name, "--unit", "0.5", "--up", "z")
        self.write("bind", SAMPLES / "post.gltf")
        self.assert_no_new_errors()

    @needs_data
    def test_characters_through_bind_and_track(self):
        """All of them with VRRIG_THOROUGH=1."""
        rows = [line.split("\t") for line in (DATA / "characters/manifest.tsv").read_text().splitlines()[1:]]
        for name, kind, *_ in rows:
            path = DATA / "characters" / name
            if THOROUGH or path.stem in AWKWARD:
                self.write("bind", path)
            if (THOROUGH and kind == "biped") or path.stem == "mannequiny":
                self.write("track", path, SAMPLES / "wave.csv", "--eye-height", "1.6")
        self.assert_no_new_errors()

    @needs_data
    def test_avatars(self):
        rigged = self.write("rig", DATA / "files/smpl-man.obj", suffix=".vrm")
        self.write("track", rigged, SAMPLES / "wave.csv", "--eye-height", "1.6", suffix=".vrm")
        self.write("rig", DATA / "characters/mannequiny.glb")
        for name in ("cool-loops-vrm0.vrm", "debug-robot-vrm1.vrm"):
            self.write("twist", DATA / "files" / name, suffix=".vrm")
        self.assert_no_new_errors()


if __name__ == "__main__":
    unittest.main()
