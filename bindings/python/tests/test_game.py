import numpy as np
import pytest
import vrrig

STEP = 1 / 60


def stage_at(position):
    stage = np.zeros((), vrrig.TRANSFORM)
    stage["position"], stage["rotation"], stage["scale"] = position, (0, 0, 0, 1), 1
    return stage


def carried(trackers, position):
    moved = trackers.copy()
    moved["position"] += np.asarray(position, np.float32)
    return moved


def place(skeleton, pose, root, bone):
    return root["position"] + root["scale"] * skeleton.positions(pose)[skeleton.humanoid[bone]]


@pytest.fixture
def solver(skeleton, performance):
    solver = vrrig.Solver(skeleton)
    solver.calibrate(performance.calibration)
    return solver


def test_a_stick_walks_up_a_ramp(solver, performance):
    landings = 0
    for frame in range(180):
        at = np.array([0, 0.3, 1]) * frame * STEP
        hits = [vrrig.Hit((x, 0.3 * z, z), (0, 1, -0.3)) for (x, _, z), _, _ in solver.status.probes]
        moving = vrrig.Locomotion("ground", (0, 0.3, 1))
        solver.step(carried(performance.recording[0], at), STEP, stage=stage_at(at), locomotion=moving, hits=hits)
        for foot in solver.status.feet:
            landings += foot.landed
            assert not foot.landed or foot.position[1] == pytest.approx(0.3 * foot.position[2], abs=0.02)
    assert landings >= 4
    assert solver.status.locomotion.support == "ground"
    assert solver.status.locomotion.velocity == pytest.approx([0, 0.3, 1], abs=1e-3)


def test_pins_hold_a_hand_and_a_foot(solver, skeleton, performance):
    pins = {"hand_pins": (vrrig.Pin((0.3, 1.3, 0.3)), None), "foot_pins": (None, vrrig.Pin((-0.1, 0.3, 0.3)))}
    for _ in range(30):
        pose = solver.step(performance.recording[0], STEP, **pins)
    assert place(skeleton, pose, solver.status.root, "leftHand") == pytest.approx([0.3, 1.3, 0.3], abs=0.08)
    assert solver.status.feet[1].position == pytest.approx([-0.1, 0.3, 0.3], abs=0.01)


def test_a_small_avatar_takes_over_and_keeps_its_size(solver, performance):
    solver.step(performance.recording[0], STEP)
    small = vrrig.Solver(vrrig.Mannequin(detail=0, height=0.875).skeleton, own_size=True)
    small.take_over(solver)
    small.step(performance.recording[0], STEP)
    status = small.status
    assert status.world_scale == pytest.approx(0.5, abs=0.01)
    assert status.root["scale"] == pytest.approx([1, 1, 1])
    assert status.origin["scale"][0] == status.world_scale
    assert status.camera["position"] == pytest.approx(
        status.world_scale * performance.recording[0]["position"][0], abs=1e-3
    )


def test_packets_drive_a_far_avatar_with_fewer_joints(person, skeleton, performance):
    fewer, weights = vrrig.reduce_joints(person.mesh, skeleton, person.weights, 20)
    assert len(fewer) == weights.joint_count == 20
    packer, remote = vrrig.Packer(skeleton), vrrig.Remote(fewer, delay=0.1)
    assert not remote.status.has_pose
    for frame in range(60):
        packet = packer.encode(performance.clip[frame], frame / 30, stage_at((5, 0, 0)), teleports=3)
        remote.receive(packet, 100 + frame / 30)
        pose = remote.sample(100 + frame / 30)
    assert len(packet) == 80
    assert remote.status.time == pytest.approx(56 / 30, abs=0.002)
    truth = place(skeleton, performance.clip[56], stage_at((5, 0, 0)), "rightHand")
    assert place(fewer, pose, remote.status.root, "rightHand") == pytest.approx(truth, abs=0.02)


def test_a_packet_decodes_alone_and_a_damaged_one_is_refused(skeleton, performance):
    packer, truth = vrrig.Packer(skeleton), performance.clip[50]
    packet = packer.encode(truth, 0, fingers=True)
    found = place(skeleton, *packer.decode(packet), "rightIndexDistal")
    assert found == pytest.approx(place(skeleton, truth, stage_at(0), "rightIndexDistal"), abs=0.02)
    with pytest.raises(vrrig.DataError, match="damaged"):
        packer.decode(packet[:-1])
