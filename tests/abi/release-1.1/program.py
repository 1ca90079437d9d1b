"""Written against release 1.1, and frozen: never edit it."""

import numpy as np
import vrrig

model = vrrig.Model(vrrig.Mannequin(detail=0, cartoon=1, feminine=1, arm_angle=0.65, dressed=True).mesh)
model.rig(secondary=True, names="mixamo", height=1.5)
assert len(model.springs) > 0

solver, swinger = vrrig.Solver(model.skeleton, grip="touch"), vrrig.Swinger(model.springs)
solver.set_capsules(vrrig.fit_capsules(model.mesh, model.skeleton, model.weights))
packer, remote = vrrig.Packer(model.skeleton), vrrig.Remote(model.skeleton)
steps = 0
for time in np.arange(0, 2, 0.02):
    pose = solver.step(
        {"head": ((0, 1.6, time), (0, 1, 0, 0))},
        0.02,
        stage=vrrig.transforms(position=(0, 0, time)),
        locomotion=vrrig.Locomotion("ground", (0, 0, 1)),
        hits=[vrrig.Hit(probe.origin * (1, 0, 1)) for probe in solver.status.probes],
    )
    steps += sum(foot.landed for foot in solver.status.feet)
    remote.receive(packer.encode(swinger.step(pose, 0.02, solver.status.root), time, solver.status.root), time + 5)
    assert len(remote.sample(time + 5)) == len(model.skeleton)
assert steps >= 2 and remote.status.has_pose
