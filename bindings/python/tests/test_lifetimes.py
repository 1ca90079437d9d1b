"""Collection in any order, threads, forks, progress and Ctrl-C."""

import copy
import gc
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import vrrig
from numpy.testing import assert_array_equal

LONG_CALLS = {
    "rig": lambda person, **watch: vrrig.Rig(person.mesh, weights="heat", **watch),
    "silhouette": lambda person, **watch: vrrig.Silhouette(person.mesh, resolution=48, **watch),
    "bind": lambda person, **watch: vrrig.bind(person.mesh, person.skeleton, "heat", **watch),
    "geodesics": lambda person, **watch: vrrig.Geodesics(person.mesh, person.skeleton, resolution=32, **watch),
    "smooth": lambda person, **watch: person.weights.smoothed(person.mesh, **watch),
    "transfer": lambda person, **watch: vrrig.transfer(person.mesh, person.weights, person.mesh, **watch),
    "track": lambda person, **watch: vrrig.Solver(person.skeleton).track(person.perform().recording, **watch),
}


@pytest.mark.parametrize("seed", range(8))
def test_objects_are_collected_in_any_order(seed):
    with vrrig.Context(threads=2) as context:
        empty = context.memory_used
        person = vrrig.Mannequin(detail=0)
        rest = person.skeleton.rest
        model = vrrig.Model(person.mesh, person.skeleton, person.weights)
        editor = vrrig.Editor(model.skeleton)
        uses = [
            (model, vrrig.Model.to_bytes),
            (model.mesh, lambda mesh: mesh.positions),
            (model.weights, vrrig.Weights.to_dense),
            (editor, lambda editor: editor.move("head", (0, 2, 0))),
            (editor.skeleton, vrrig.Skeleton.matrices),
            (vrrig.Solver(editor.skeleton), lambda solver: solver.step({}, 0.1)),
            (vrrig.Palette(model.skeleton), lambda palette: palette.set_pose(rest)),
            (vrrig.Hands(model.skeleton), lambda hands: hands.curl(rest, "left", [1] * 5)),
        ]
    del person, model, editor
    random.Random(seed).shuffle(uses)
    while uses:
        [use(thing) for thing, use in uses]
        uses.pop()
    assert context.memory_used == empty


def test_what_was_lent_outlasts_an_edit_and_the_lender(mesh):
    with vrrig.Context():
        model = vrrig.Model(mesh)
        skeleton = model.rig(weights="heat").skeleton
    before, weights = model.mesh, model.weights
    model.scale(2)
    del model
    assert_array_equal(before.positions, mesh.positions)
    assert weights.to_dense().shape == (mesh.vertex_count, len(skeleton))


def test_a_finaliser_in_a_cycle_finds_a_destroyed_handle_empty(skeleton):
    outcomes = []

    class Holder:
        def __del__(self):
            try:
                outcomes.append(len(self.solver.step({}, 0.1)))
            except vrrig.ArgumentError:
                outcomes.append("refused")

    solver, holder = vrrig.Solver(skeleton), Holder()
    holder.solver, holder.cycle = solver, holder
    del solver, holder
    gc.collect()
    assert outcomes in (["refused"], [len(skeleton)])


def test_an_object_with_state_refuses_a_copy_that_would_share_it(model):
    with pytest.raises(TypeError, match="a Model cannot be copied"):
        copy.copy(model)


def test_a_memory_limit_holds_inside_its_block():
    default = vrrig.current_context()
    with vrrig.Context(memory_limit=10_000), pytest.raises(MemoryError, match="limit of 10000"):
        vrrig.Mannequin()
    assert vrrig.current_context() is default


def test_threads_take_turns_with_one_object(skeleton):
    editor = vrrig.Editor(skeleton)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: editor.add(f"extra{number}", "hips", (0, 0, number)), range(200)))
    assert len(editor.skeleton) == len(skeleton) + 200


def test_a_forked_child_works_and_ends(run_script):
    run_script("""
        import os, sys, warnings, vrrig
        warnings.simplefilter("ignore", DeprecationWarning)
        with vrrig.Context(threads=4):
            person = vrrig.Mannequin(detail=0)
            vrrig.bind(person.mesh, person.skeleton, "heat")
        if os.fork() == 0:
            vrrig.bind(person.mesh, person.skeleton, "heat")
            del person
            sys.exit()
        sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
    """)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_progress_rises_and_an_exception_in_it_cancels(person, name):
    on_ctrl_c = signal.getsignal(signal.SIGINT)  # A shell has its background jobs ignore it.
    heard = []
    LONG_CALLS[name](person, progress=lambda stage, fraction: heard.append((fraction, stage)))
    fractions = [fraction for fraction, _ in heard]
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] <= 1
    assert all(stage.islower() for _, stage in heard)

    def give_up(stage, fraction):
        heard.append(stage)
        raise TimeoutError

    heard.clear()
    with vrrig.Context() as context:
        empty = context.memory_used
        with pytest.raises(TimeoutError) as caught:
            LONG_CALLS[name](person, progress=give_up)
    assert len(heard) == 1 and caught.value.__suppress_context__
    del caught
    assert context.memory_used == empty
    assert signal.getsignal(signal.SIGINT) is on_ctrl_c


def test_a_long_call_runs_on_any_thread(person):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(LONG_CALLS["bind"], person).result().vertex_count == person.mesh.vertex_count


def test_ctrl_c_cancels_a_call_that_is_in_c(run_script):
    # The sender can run only while the call has let go of the interpreter, so the signal arrives in C.
    output = run_script("""
        import os, signal, sys, threading, vrrig
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.setswitchinterval(100)
        person = vrrig.Mannequin(detail=0)
        recording, heard, begun = person.perform(duration=300).recording, [], threading.Event()

        def interrupt():
            begun.wait()
            os.kill(os.getpid(), signal.SIGINT)

        def listen(stage, fraction):
            heard.append(fraction)
            begun.set()

        threading.Thread(target=interrupt).start()
        try:
            vrrig.Solver(person.skeleton).track(recording, progress=listen)
        except KeyboardInterrupt:
            print(heard[-1])
    """)
    assert float(output) < 0.9
