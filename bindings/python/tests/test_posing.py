"""The body solver, inverse kinematics, fingers, twist, skinning and motion."""

import numpy as np
import pytest
import vrrig
from numpy.testing import assert_allclose, assert_array_equal
from vrrig import Role


@pytest.fixture
def make_solver(skeleton, performance):
    def make():
        solver = vrrig.Solver(skeleton)
        solver.calibrate(performance.calibration)
        return solver

    return make


def place(skeleton, pose, joint):
    return skeleton.positions(pose)[skeleton.index(joint)]


def test_a_whole_recording_gives_the_poses_of_its_steps(make_solver, skeleton, performance):
    solver = make_solver()
    clip = solver.track(performance.recording)
    assert vrrig.compare(skeleton, performance.clip, clip).joints < 0.05

    solver.reset()
    times = performance.recording.times
    steps = zip(performance.recording, np.diff(times, prepend=times[0]), strict=True)
    poses = np.array([solver.step(frame, delta_time) for frame, delta_time in steps])
    assert_allclose(poses["rotation"], clip.poses["rotation"], atol=1e-4)


def test_step_fills_only_an_array_that_fits(make_solver, skeleton, performance):
    solver, frame, out = make_solver(), performance.recording[0], skeleton.rest.copy()
    assert solver.step(frame, 0, out=out) is out
    assert (out != skeleton.rest).any()
    for wrong in out[:-1], skeleton.rest, np.repeat(out, 2)[::2], np.zeros((len(out), 10), np.float32):
        with pytest.raises((TypeError, ValueError), match="out must"):
            solver.step(frame, 0, out=wrong)
    with pytest.raises(ValueError, match=r"trackers must have shape \(15,\)"):
        solver.step(frame[:3], 0)


def test_frame_options_arrive(skeleton):
    solver, headset = vrrig.Solver(skeleton, "procedural"), {"head": ((5, 2.6, 0), (0, 1, 0, 0))}
    solver.calibrate(eye_height=1.6)
    options = {"stage": vrrig.transforms((5, 1, 0)), "ground": (vrrig.Ground(0.2), vrrig.Ground())}
    for _ in range(30):
        pose = solver.step(headset, 1 / 30, animation=skeleton.t_pose, weights={"left_arm": 0}, **options)
    status, elbow = solver.status, skeleton.index("leftLowerArm")
    assert_allclose(pose["rotation"][elbow], skeleton.t_pose["rotation"][elbow], atol=1e-5)
    assert_allclose(status.root["position"], (5, 1, 0))
    assert_allclose([foot.position[1] for foot in status.feet], [1.2, 1], atol=0.05)
    assert (status.posture, status.eye_height, status.feet[1].planted) == ("standing", pytest.approx(1.6), True)


def test_a_calibration_moves_to_another_solver(make_solver, skeleton):
    first, second = make_solver(), vrrig.Solver(skeleton)
    second.calibration = first.calibration
    assert second.status.eye_height == first.status.eye_height
    with pytest.raises(vrrig.DataError):
        second.calibration = first.calibration[:-1]


def test_many_solvers_step_as_each_would(make_solver, performance):
    frames, options = [performance.recording[10], performance.recording[40]], [{}, {"weights": {"head": 0}}]
    poses = vrrig.step_many([make_solver(), make_solver()], frames, 0.1, options)
    assert_array_equal(poses, [make_solver().step(frames[i], 0.1, **options[i]) for i in range(2)])
    with pytest.raises(ValueError):
        vrrig.step_many([make_solver()], frames, 0.1)


def test_unlabelled_trackers_get_their_roles(performance):
    known, roles = performance.calibration.copy(), [Role.RIGHT_FOOT, Role.HIPS, Role.LEFT_FOOT]
    known["flags"][roles] = 0
    assert vrrig.assign_roles(known, known["position"][roles]) == roles


def test_motion_is_retargeted_and_simulated(skeleton, performance):
    child = vrrig.Mannequin(detail=0, height=0.875).skeleton
    clip = vrrig.retarget(skeleton, performance.clip, child)
    assert_allclose(2 * place(child, clip[-1], "head"), place(skeleton, performance.clip[-1], "head"), atol=0.03)
    recording, calibration = vrrig.simulate(child, clip, ["head", Role.HIPS], eye_height=1.5)
    assert recording[0]["flags"].nonzero()[0].tolist() == [Role.HEAD, Role.HIPS]
    assert calibration[Role.HEAD]["position"][1] == pytest.approx(1.5, abs=1e-3)


def test_a_limb_reaches_its_goal_with_the_elbow_at_the_pole(skeleton):
    goal = vrrig.Goal("leftHand", "leftUpperArm", (0.3, 1.4, 0.3), pole=(0.3, 0, 0))
    pose = vrrig.solve_limb(skeleton, skeleton.rest, goal, middle="leftLowerArm")
    assert_allclose(place(skeleton, pose, "leftHand"), goal.position, atol=1e-4)
    assert place(skeleton, pose, "leftLowerArm")[1] < 1.3


def test_fabrik_keeps_its_limits():
    chain = vrrig.Skeleton.from_positions([-1, 0, 1], [[0, 0, 0], [0, 1, 0], [0, 2, 0]])
    goal = vrrig.Goal(2, 0, (1, 0, 0))
    assert vrrig.IK(chain).solve(chain.rest, goal).misses[0] < 0.01
    pose, misses = vrrig.IK(chain, [vrrig.Limit(0), vrrig.Limit(1, swing=np.pi / 2)]).solve(chain.rest, goal)
    assert_allclose(chain.positions(pose), [[0, 0, 0], [0, 1, 0], [1, 1, 0]], atol=0.01)
    assert misses[0] == pytest.approx(1, abs=0.01)


def test_fingers_curl_and_follow(skeleton):
    hands, rest = vrrig.Hands(skeleton), skeleton.rest
    fist = hands.curl(rest, "right", [1] * 5, [0] * 5)
    assert {skeleton.names[joint][:5] for joint in np.flatnonzero(fist != rest)} == {"right"}

    flat = vrrig.trackers(rotation=np.tile([0, 0, 0, 1], (26, 1)))
    opened = hands.follow(fist, "right", flat)
    assert_allclose(place(skeleton, opened, "rightIndexDistal"), place(skeleton, rest, "rightIndexDistal"), atol=0.02)
    assert vrrig.find_grip("right", flat)["flags"] & vrrig.Tracked.POSITION == 0
    with pytest.raises(ValueError, match=r"joints must have shape \(26,\)"):
        hands.follow(rest, "left", flat[:25])


def test_a_twist_joint_takes_half_the_roll(person):
    skeleton, weights = vrrig.add_twist_joints(person.mesh, person.skeleton, person.weights)
    twister, twist = vrrig.Twister(skeleton), skeleton.index("leftLowerArmTwist")
    assert twist in twister.joints and weights.joint_count == len(skeleton)
    pose = skeleton.rest.copy()
    pose["rotation"][skeleton.index("leftHand")] = [np.sin(0.5), 0, 0, np.cos(0.5)]
    twister.reset()
    assert_allclose(twister.apply(pose)["rotation"][twist], [np.sin(0.25), 0, 0, np.cos(0.25)], atol=0.02)
    assert pose[twist] == skeleton.rest[twist]


def test_skinning_agrees_with_numpy(person, performance):
    palette, weights = vrrig.Palette(person.skeleton), person.weights
    palette.set_pose(performance.clip[45])
    blended = np.einsum("vi,virc->vrc", weights.values, palette.matrices[weights.joints])
    expected = np.einsum("vrc,vc->vr", blended[:, :3, :3], person.mesh.positions) + blended[:, :3, 3]
    vertices = palette.skin(person.mesh, weights)
    assert_allclose(vertices.positions, expected, atol=1e-5)
    assert vertices.normals.shape == expected.shape and vertices.tangents is None

    out = vrrig.Vertices(np.zeros_like(expected), None, None)
    assert_array_equal(palette.skin(person.mesh, weights, out=out).positions, vertices.positions)
    with pytest.raises(ValueError, match="positions must have shape"):
        palette.skin(person.mesh, weights, out=out._replace(positions=out.positions[1:]))
    with pytest.raises(vrrig.ArgumentError):
        palette.skin(vrrig.Mesh(np.eye(3)), weights)


def test_a_skinner_gives_the_same_vertices_in_its_own_order(person, performance):
    palette, skinner = vrrig.Palette(person.skeleton), vrrig.Skinner(person.mesh, person.weights)
    palette.set_pose(performance.clip.poses[60])
    plain, sorted_ = palette.skin(person.mesh, person.weights), skinner.apply(palette)
    assert np.allclose(sorted_.positions[skinner.remap], plain.positions, atol=1e-5)
    assert np.allclose(sorted_.normals[skinner.remap], plain.normals, atol=1e-4)
