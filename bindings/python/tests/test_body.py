import numpy as np
import pytest
import vrrig


@pytest.fixture(scope="module")
def body(person):
    others = [vrrig.Mannequin(detail=0, build=build, height=height) for build, height in ((-1, 1.8), (1, 1.6))]
    positions = [other.mesh.positions for other in others]
    return vrrig.Body(person.mesh, positions, skeleton=person.skeleton, weights=person.weights)


def test_a_scan_is_rigged_measured_and_reshaped(body):
    scan = vrrig.Mannequin(detail=0, build=0.5, height=1.7, arm_angle=0.6).mesh
    fit = body.fit(scan, fingers=False, max_influences=2)
    assert fit.error < 0.006 and fit.mesh.vertex_count == scan.vertex_count
    assert fit.rig.confidence > 0.9 and "leftIndexProximal" not in fit.rig.skeleton.names
    assert fit.measures["height"] == pytest.approx(1.7, abs=0.01)

    mesh, skeleton, measures = vrrig.Reshaper(fit).apply(height=1.85, upper_arm=0.36)
    assert np.ptp(mesh.positions[:, 1]) == pytest.approx(1.85, abs=0.01)
    assert measures["upper_arm"] == pytest.approx(0.36, abs=0.003)
    assert skeleton.names == fit.rig.skeleton.names
    with pytest.raises(ValueError, match="girth"):
        vrrig.Reshaper(fit).apply(girth=1)


def test_a_model_is_stored(body, tmp_path):
    body.save(tmp_path / "people.body")
    assert vrrig.Body.load(tmp_path / "people.body").component_count == 2
    with pytest.raises(vrrig.DataError, match="body model is damaged"):
        vrrig.Body.from_bytes(body.to_bytes()[:-9])


def test_examples_must_have_the_first_one_s_vertices(mesh):
    with pytest.raises(ValueError, match="positions"):
        vrrig.Body(mesh, np.zeros((2, 5, 3)))
