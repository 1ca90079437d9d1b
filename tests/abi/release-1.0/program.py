"""Written against release 1.0, and frozen: never edit it."""

import numpy as np
import vrrig

person = vrrig.Mannequin(detail=0)
model = vrrig.Model(person.mesh)
rig = model.rig("humanoid", weights="heat", fingers=False, hints={"leftLowerArm": (0.46, 1.42, -0.02)})
assert rig.confidence > 0.5 and rig.penalties.sum() > 0
assert np.allclose(rig.up, (0, 1, 0), atol=0.05)
assert vrrig.Rig(person.mesh, weights=None, penalty_weights=np.ones(9)).penalties.sum() > 0
try:
    model.skeleton.index("wing")
    raise AssertionError("there is no wing")
except KeyError as error:
    assert error.args == ("wing",)

editor = vrrig.Editor(model.skeleton)
editor.set_names("mixamo")
model.set_rig(editor.skeleton, vrrig.bind(model.mesh, editor.skeleton).limited(2), editor.sources)

solver = vrrig.Solver(model.skeleton, "learned", shoulder_motion=0.3)
solver.calibrate(eye_height=1.62)
solver.calibration = solver.calibration
pose = solver.step({"head": ((0, 1.6, 0), (0, 1, 0, 0))}, 1 / 90)
assert len(pose) == len(model.skeleton) and solver.status.posture == "standing"
model.add_clip(solver.track(person.perform(duration=2).recording), "session")
model.scale(solver.status.scale)
assert vrrig.Model.from_bytes(model.to_bytes("vrm")).clip_names == ["session"]
