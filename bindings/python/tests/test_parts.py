"""Rigging from a database of parts."""

import pytest
import vrrig


def test_parts_are_ranked_picked_and_stored(tmp_path):
    thin, heavy = vrrig.Mannequin(detail=0, build=-1), vrrig.Mannequin(detail=0, build=1)
    vrrig.Parts({"thin": thin, "heavy": heavy}).save(tmp_path / "two.parts")
    parts = vrrig.Parts.from_bytes(vrrig.Parts.load(tmp_path / "two.parts").to_bytes())
    assert parts.names == ("thin", "heavy")

    fit = parts.fit(vrrig.Mannequin(detail=0, build=0.8).mesh, fingers=False, twist_joints=0)
    assert list(fit.ranking("torso")) == ["heavy", "thin"]
    rig = fit.assemble({"left_leg": "thin"})
    assert "leftHand" in rig.skeleton.names and "leftIndexProximal" not in rig.skeleton.names
    assert rig.confidence > 0.5 and rig.weights.vertex_count == thin.mesh.vertex_count
    with pytest.raises(KeyError, match="'tall' for the leftArm"):
        fit.assemble({"left_arm": "tall"})
    with pytest.raises(TypeError, match="toes"):
        parts.fit(thin.mesh, toes=False)
