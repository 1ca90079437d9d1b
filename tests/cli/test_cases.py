"""Files as people bring them, small files that claim much, and outputs that would destroy something."""

import json
import os
import resource
import shutil
import struct
import subprocess
import unittest

from command import SOURCE, VRRIG, CommandTest
from test_rig import PERSON, obj_of

SAMPLES = SOURCE / "tests/io/samples"
MEGABYTE = 1_000_000
IS_SANITIZED = b"__asan_init" in VRRIG.read_bytes() or b"__tsan_init" in VRRIG.read_bytes()


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        self.json, self.binary = json.loads(data[20:end]), data[end + 8 :]

    def add(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data):
        self.binary += data
        return self.add(
            "bufferViews", {"buffer": 0, "byteOffset": len(self.binary) - len(data), "byteLength": len(data)}
        )

    def floats(self, values, width):
        view = self.view(struct.pack(f"<{len(values)}f", *values))
        kind = "SCALAR" if width == 1 else f"VEC{width}"
        return self.add(
            "accessors", {"bufferView": view, "componentType": 5126, "count": len(values) // width, "type": kind}
        )

    def animate(self, node, keys):
        times = self.floats([key / 90 for key in range(keys)], 1)
        sampler = {"input": times, "output": self.floats([0, 0, 0.6, 0.8] * keys, 4)}
        return {"samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": "rotation"}}]}

    def save(self, path):
        self.json["buffers"][0]["byteLength"] = len(self.binary)
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        )
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


class PersonTest(CommandTest):
    def person(self, name, turn=None, more=""):
        (self.folder / name).write_text(obj_of(PERSON, turn) + more)
        return name

    def rigged(self):
        self.vrrig("rig", self.person("person.obj"), "-o", "rigged.glb")
        return self.folder / "rigged.glb"

    def info(self, name):
        return json.loads(self.vrrig("info", name, "--json"))


class Stature(PersonTest):
    def test_a_vrm_is_upright_and_of_a_human_size(self):
        for units_a_metre in (10, 100, 1000):
            lying = self.person("lying.obj", lambda x, y, z, s=units_a_metre: (s * x, -s * z, s * y))
            done = self.run_vrrig("rig", lying, "-o", "out.vrm")
            self.assertIn("scaled to 1.75 m", done.stderr)
            self.assertIn("upright", done.stderr)
            self.assertAlmostEqual(self.info("out.vrm")["mesh"]["high"][1], 1.75, delta=0.01)

    def test_a_glb_keeps_its_vertices_and_names_the_flags_that_mend_it(self):
        done = self.run_vrrig(
            "rig", self.person("lying.obj", lambda x, y, z: (1000 * x, -1000 * z, 1000 * y)), "-o", "out.glb"
        )
        self.assertIn("--height", done.stderr)
        self.assertIn("--t-pose", done.stderr)
        self.assertAlmostEqual(self.info("out.glb")["mesh"]["high"][2], 1750, delta=0.01)
        done = self.run_vrrig("rig", "lying.obj", "--height", 1.75, "--t-pose", "-o", "out.glb")
        self.assertEqual(done.stderr, "")
        self.assertAlmostEqual(self.info("out.glb")["mesh"]["high"][1], 1.75, delta=0.01)

    def test_a_stray_vertex_changes_nothing(self):
        self.vrrig("rig", self.person("stray.obj", more="v 5 0 0\n"), "-o", "stray.glb")
        self.assertEqual(self.info("stray.glb")["joints"], self.info(self.rigged())["joints"])


@unittest.skipIf(IS_SANITIZED, "a sanitizer takes memory of its own")
class Cost(PersonTest):
    def measure(self, *words):
        """Returns the exit status, the messages and the peak of real memory, with the address space limited."""
        with subprocess.Popen(
            [VRRIG, *words],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2000 * MEGABYTE,) * 2),
        ) as process:
            said = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        return os.waitstatus_to_exitcode(status), said, usage.ru_maxrss * 1024

    def assert_cheap(self, file, command, *words):
        file.save(self.folder / "bomb.glb")
        status, said, peak = self.measure(command, "bomb.glb", *words)
        self.assertTrue(status == 0 or (status == 1 and "claim far more" in said), said)
        self.assertLess(peak, 400 * MEGABYTE)

    def test_many_keys_and_many_joints(self):
        file = Glb(self.rigged())
        head = next(node for node in file.json["nodes"] if node["name"] == "head")
        head.setdefault("children", []).extend(file.add("nodes", {"translation": [0, 0.1, 0]}) for _ in range(2000))
        file.add("animations", file.animate(file.json["skins"][0]["joints"][1], 50000))
        self.assert_cheap(file, "info")
        self.assert_cheap(file, "convert", "-o", "out.bvh")

    def test_one_image_many_times(self):
        file = Glb(self.rigged())
        (self.folder / "skin.png").write_bytes((SAMPLES / "red dot.png").read_bytes() + bytes(MEGABYTE))
        file.json["images"] = [{"uri": "skin.png"}] * 1500
        self.assert_cheap(file, "convert", "-o", "out.glb")
        self.assertLess((self.folder / "out.glb").stat().st_size, 2 * MEGABYTE)

    def test_many_instances_of_heavy_extras(self):
        file = Glb(self.rigged())
        speck = {"attributes": {"POSITION": file.floats([0, 0, 0, 0.01, 0, 0, 0, 0.01, 0], 3)}}
        mesh = file.add("meshes", {"primitives": [speck], "extras": {"a": [{}] * 20000}})
        nodes = [file.add("nodes", {"mesh": mesh, "translation": [0, 0.9 + i / 1000, 0.1]}) for i in range(500)]
        file.json["scenes"][0]["nodes"] += nodes
        self.assert_cheap(file, "rig", "-o", "out.glb")

    def test_many_animations_of_the_same_keys(self):
        file = Glb(self.rigged())
        file.json["animations"] = [file.animate(file.json["skins"][0]["joints"][1], 5000)] * 2000
        self.assert_cheap(file, "edit", "--axes", "bone", "--t-pose", "-o", "out.glb")

    def test_the_memory_limit_bounds_the_real_peak(self):
        file = Glb(self.rigged())
        file.json["extras"] = [{}] * 200000
        file.save(self.folder / "heavy.glb")
        _, _, idle = self.measure("--help")
        for words in (
            ("rig", "heavy.glb", "-o", "out.glb"),
            ("render", "rigged.glb", "--size", "1100,1100", "-o", "out.png"),
        ):
            for limit, wanted in ((30, 1), (90, 1), (400, 0)):
                status, said, peak = self.measure(*words, "--memory-limit", f"{limit}MB")
                self.assertEqual(status, wanted, said)
                self.assertTrue(status == 0 or "memory limit" in said, said)
                self.assertLess(peak, idle + limit * MEGABYTE)


class Outputs(PersonTest):
    def test_no_command_writes_over_an_input_of_another_kind(self):
        before = self.rigged().read_bytes()
        (self.folder / "link.csv").symlink_to("rigged.glb")
        for words in (("weights", "export"), ("render",), ("parts", "build"), ("simulate",)):
            for output in ("rigged.glb", "./rigged.glb", "link.csv"):
                self.refused(*words, "rigged.glb", "-o", output, cause="would destroy")
        self.assertEqual((self.folder / "rigged.glb").read_bytes(), before)

    def test_a_model_may_be_revised_in_place(self):
        self.vrrig("edit", self.rigged(), "--names", "mixamo", "-o", "rigged.glb")
        self.assertIn("mixamorig:Hips", self.vrrig("info", "rigged.glb", "--joints"))

    def test_two_outputs_cannot_be_one_file(self):
        self.refused("simulate", self.rigged(), "-o", "a.csv", "--calibration", "./a.csv", cause="would destroy")

    def test_a_linked_file_is_an_input_too(self):
        for name in ("house.obj", "house.mtl", "red dot.png"):
            shutil.copy(SAMPLES / name, self.folder)
        self.refused("render", "house.obj", "-o", "red dot.png", cause="would destroy")

    def test_a_read_only_file_is_refused_before_any_input_is_read(self):
        self.rigged().chmod(0o444)
        self.refused("rig", "absent.obj", "-o", "rigged.glb", cause="read-only")


if __name__ == "__main__":
    unittest.main()
