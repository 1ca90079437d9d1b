import numpy as np
import pytest
import vrrig

SQUARE = ((-0.025, -0.025), (0.025, -0.025), (0.025, 0.025), (-0.025, 0.025))


@pytest.fixture(scope="module")
def bare(mesh):
    """The mannequin with a long tail, like a square rod, behind its hips."""
    rings = np.array([[x, 0.9 + y - 0.3 * t, -0.1 - 0.55 * t] for t in np.linspace(0, 1, 9) for x, y in SQUARE])
    a, b = np.arange(32), np.arange(32) // 4 * 4 + (np.arange(32) + 1) % 4
    triangles = np.vstack([np.stack([a, b + 4, b], 1), np.stack([a, a + 4, b + 4], 1)]) + mesh.vertex_count
    return vrrig.Mesh(np.vstack([mesh.positions, rings]), np.vstack([mesh.triangles, triangles]))


@pytest.fixture
def tailed(bare, skeleton):
    return vrrig.Model(bare, skeleton, vrrig.bind(bare, skeleton))


def test_a_tail_is_found_and_swings(tailed):
    rig = tailed.mesh, tailed.skeleton, tailed.weights
    garbs = vrrig.find_garbs(*rig[:2])
    assert garbs[-1] == vrrig.Garb.TAIL and garbs[0] == vrrig.Garb.BODY
    assert len(vrrig.add_secondary_joints(*rig, np.zeros_like(garbs))[2]) == 0
    skeleton, _, springs = vrrig.add_secondary_joints(*rig)
    assert np.array_equal(springs.colliders, vrrig.fit_capsules(*rig, garbs))

    swinger = vrrig.Swinger(vrrig.Springs(skeleton, springs.springs, springs.colliders, springs.contacts), rate=90)
    for frame in range(10):
        pose = swinger.step(skeleton.rest, 1 / 30, vrrig.transforms((0.05 * frame, 0, 0)))
    assert skeleton.positions(pose)[-1, 0] < -0.05
    swinger.reset()
    assert abs(skeleton.positions(swinger.step(pose, 0))[-1, 0]) < 0.01


def test_a_new_vrm_gets_springs_unless_they_are_declined(tailed):
    avatar = vrrig.Model.from_bytes(tailed.to_bytes("vrm"))
    assert len(avatar.springs) > 0 and len(tailed.springs) == 0
    assert len(vrrig.Model.from_bytes(tailed.to_bytes("vrm", secondary=False)).springs) == 0
    for secondary in (False, None):
        avatar.rig(secondary=secondary)
        assert (len(avatar.springs) > 0) == (secondary is None)


def test_springs_are_replaced_and_baked(tailed, performance):
    tailed.prepare(secondary=True)
    stiffer = tailed.springs.springs.copy()
    stiffer["stiffness"], stiffer["contact_count"], stiffer["first_contact"] = 3, 0, 0
    tailed.springs = vrrig.Springs(tailed.skeleton, stiffer)
    assert set(tailed.springs.springs["stiffness"]) == {3}
    tailed.track(performance.recording)
    joint, still = tailed.springs.springs["joint"][0], tailed.clip()
    expected = tailed.springs.bake(still)[40][joint]["rotation"]
    tailed.bake_springs()
    assert tailed.clip()[40][joint]["rotation"] == pytest.approx(expected, abs=1e-4)
    assert still[40][joint]["rotation"] != pytest.approx(expected, abs=1e-3)


def test_the_wearer_looks_and_sees_no_head(model):
    skeleton, mask = model.skeleton, model.first_person()
    assert np.array_equal(mask, vrrig.first_person(model.weights, skeleton))
    assert model.mesh.positions[vrrig.select_triangles(model.mesh, mask), 1].max() == pytest.approx(1.5, abs=0.1)
    assert not model.gaze().apply(skeleton.rest, (5, 1.6, 1))[1].any()
    gaze = vrrig.Gaze(skeleton, by_expression=True, ranges={"outwards": vrrig.GazeRange(0.5, 0.8)})
    assert gaze.apply(skeleton.rest, (5, 1.6, 1))[1][:2] == pytest.approx([0.8, 0])
    with pytest.raises(ValueError, match="sideways"):
        vrrig.Gaze(skeleton, ranges={"sideways": vrrig.GazeRange(1, 1)})


def test_a_solver_takes_capsules_a_floor_and_bare_hands(person, performance):
    solver = vrrig.Solver(person.skeleton, ik="fabrik", grip="wand", arm_stretch=0.1)
    fat = vrrig.fit_capsules(person.mesh, person.skeleton, person.weights)
    fat["radius"][1:4] = 0.4  # the hand hangs 0.32 from the middle
    frame, hand = performance.recording.trackers[0], person.skeleton.humanoid["leftHand"]

    def left_hand(**options):
        solver.reset()
        return person.skeleton.positions(solver.step(frame, 0, **options))[hand]

    usual = left_hand()
    assert np.linalg.norm(left_hand(bare_hands=(True, False)) - usual) > 0.02
    solver.set_capsules(fat)
    assert left_hand()[0] > usual[0] + 0.02
    solver.set_floor(0.125)
    assert (solver.status.floor, solver.status.grip_tilt) == pytest.approx((0.125, np.radians(52)))
