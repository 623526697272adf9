import inspect
import json
import logging
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import mlpviz
import numpy as np
import pandas as pd
import pytest
from mlpviz import Network, Trainer


def weights_of(network):
    network.save("saved.json")
    return json.loads(Path("saved.json").read_text())


def as_the_program(network):
    """But for how the file was written."""
    theirs = json.loads(Path("run/weights.json").read_text())
    theirs["coding"].pop("table", None)
    return weights_of(network) == theirs


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({"problem": "xor", "eta": 0.5}, "--problem xor --eta 0.5"),
        (
            {"problem": "hole-in-square", "hidden": (5, 3), "set": {"radius": 0.4}, "epochs": 30, "shuffle": True},
            "--problem hole-in-square --hidden 5,3 --set radius=0.4 --epochs 30 --shuffle",
        ),
        (
            {"problem": "and", "hidden": [], "stop": {"error": 0.02}, "eta": np.float32(0.1), "momentum": None},
            "--problem and --hidden none --stop error=0.02 --eta 0.1",
        ),
        (
            {"formula": "sin(3*x)", "validation_split": 0.2, "patience": 3, "optimizer": "adam", "eta": 0.3},
            "--formula sin(3*x) --validation-split 0.2 --patience 3 --optimizer adam --eta 0.3",
        ),
    ],
)
def test_a_run_is_the_programs(settings, flags, train):
    train(*flags.split(), "--log-every", 1)
    run = Trainer(**settings).run()
    run.network.save("weights.json")
    assert Path("weights.json").read_bytes() == Path("run/weights.json").read_bytes()
    assert run.summary.items() < json.loads(Path("run/summary.json").read_text()).items()
    logged = pd.read_csv("run/errors.csv", index_col="epoch", float_precision="round_trip")
    shared = logged.index.intersection(run.history.index)
    assert len(shared) > 2
    assert run.history.error[shared].tolist() == logged.error[shared].tolist()


@pytest.mark.parametrize("target", ["kind", "spent", "member"])
@pytest.mark.parametrize("typed", [True, False])
def test_a_data_frame_trains_as_its_file_does(target, typed, shop, train):
    shop.to_csv("shop.csv", index=False)
    train("--data", "shop.csv", "--target", target, "--epochs", 20)
    trainer = Trainer(shop if typed else pd.read_csv("shop.csv", dtype=str), target=target, epochs=20)
    assert as_the_program(trainer.run().network)
    assert trainer.network == Network.load("run") == Trainer("shop.csv", target=target, epochs=20).run().network
    assert "id" not in trainer.network.inputs


@pytest.mark.parametrize(
    "arranged",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        np.ndarray.tolist,
        lambda X: X[::-1, ::-1].copy()[::-1, ::-1],
        lambda X: X.astype(np.float32),
        lambda X: X.astype(np.int16),
        lambda X: X.astype(">f8"),
        lambda X: X.astype(object),
        lambda X: pd.DataFrame(X, columns=["x1", "x2", "x3"]),
    ],
)
def test_arrays_train_as_their_file_does(arranged, train):
    X = np.random.default_rng(3).integers(-50, 50, (300, 3)).astype(float)
    X[:, 0] = np.arange(len(X))  # an input, although it counts the rows
    y = X[:, 1] * X[:, 2]
    pd.DataFrame(np.c_[X, y], columns=["x1", "x2", "x3", "y"]).to_csv("table.csv", index=False)
    train("--data", "table.csv", "--inputs", "1,2,3", "--epochs", 5)
    assert as_the_program(Trainer(arranged(X), y, epochs=5).run().network)


def test_images_train_as_their_files_do(train):
    images = np.random.default_rng(4).integers(0, 256, (40, 3, 5), dtype=np.uint8)
    labels = np.arange(40, dtype=np.uint8) % 4
    Path("idx").mkdir()
    for name, values in [("images-idx3", images), ("labels-idx1", labels)]:
        header = bytes([0, 0, 8, values.ndim]) + np.array(values.shape, ">u4").tobytes()
        Path(f"idx/train-{name}-ubyte").write_bytes(header + values.tobytes())
    train("--data", "idx", "--epochs", 2)
    ours, theirs = Trainer(images, labels, epochs=2, test_split=0).run().network, Network.load("run")
    assert weights_of(ours)["layers"] == weights_of(theirs)["layers"]
    assert weights_of(ours)["coding"]["image"] == {"width": 5, "height": 3}
    assert np.array_equal(ours.predict_proba(images), theirs.predict_proba(images))


def test_test_data_and_weights_in_memory(shop, train):
    shop[:80].to_csv("a.csv", index=False)
    shop[80:].to_csv("b.csv", index=False)
    first = Trainer(shop[:80], epochs=5).run().network
    first.save("first.json")
    train("--data", "b.csv", "--test-data", "a.csv", "--weights", "first.json", "--epochs", 5)
    run = Trainer(shop[80:], test_data=shop[:80], weights=first, epochs=5).run()
    assert weights_of(run.network)["layers"] == weights_of(Network.load("run"))["layers"]
    assert run.summary["test_error"] == json.loads(Path("run/summary.json").read_text())["test_error"]


def test_a_target_that_is_apart_needs_no_matching_name(points):
    X, y = pd.DataFrame(points[0], columns=["", "b"]), points[1]
    score = Trainer(X, y, test_data=(X, pd.Series(y, name="other")), epochs=0).score
    assert score["test_error"] == score["error"]


def test_a_step_has_mazurs_numbers():
    # From Matt Mazur's "A Step by Step Backpropagation Example".
    step = Trainer("mazur").step()
    assert step.outputs[1][0] == pytest.approx([0.75136507, 0.772928465])
    assert step.gradient[1].weights[0, 0] == pytest.approx(0.082167041)
    assert step.after[0].weights.ravel() == pytest.approx([0.149780716, 0.19956143, 0.24975114, 0.29950229])
    assert (step.update, step.patterns) == (1, [0])


def test_steps_and_epochs_mix_and_a_run_stays_as_it_was():
    trainer = Trainer("xor")
    early = trainer.run(10)
    for _ in range(6):
        trainer.step()
    assert trainer.run().network == Trainer("xor").run().network
    assert (early.status, early.epochs, early.history.index[-1]) == ("running", 10, 10)
    assert early.network == Trainer("xor", epochs=10).run().network


def test_a_problem_can_be_changed_and_its_settings_repeat_it(shop):
    moons = mlpviz.problem("moons", epochs=10)
    assert Trainer(moons, eta=0.02).run().network == Trainer("moons", epochs=10, eta=0.02).run().network
    assert Trainer(problem=moons).run().epochs == 10
    table = mlpviz.problem(shop, epochs=10)
    assert Trainer(shop, **table.settings).run().network == Trainer(table).run().network
    arrays = shop[["age", "visits"]].to_numpy(), shop.spent.to_numpy()
    assert mlpviz.problem(*arrays, **mlpviz.problem(*arrays).settings).network == mlpviz.problem(*arrays).network
    assert [len(part[0]) for part in (table.train, table.test)] == [96, 24]


def test_numbers_that_label_columns_are_names(points):
    table = pd.DataFrame(np.c_[points[1], points[0]])
    network = Trainer(table, target=0, epochs=3).run().network
    assert (network.inputs, network.classes) == (["1", "2"], [0, 1, 2])
    assert network.predict_proba(table[[2, 1]]).equals(network.predict_proba(table))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (lambda y: np.array(["010", "007", "NA"])[y], ["007", "010", "NA"]),
        (lambda y: pd.Categorical.from_codes(y, ["low", "mid", "high"]), ["low", "mid", "high"]),
        (lambda y: y > 0, [False, True]),
        (lambda y: pd.Series(y > 0, name="x1"), [False, True]),
    ],
)
def test_targets_keep_their_labels(labels, classes, points):
    assert Trainer(points[0], labels(points[1]), epochs=0).network.classes == classes


def test_likely_slips_get_a_note(shop, caplog):
    trainer = Trainer(shop[["age"]], shop.spent[::-1], epochs=1)
    assert "paired by position" in caplog.text
    trainer.run()
    trainer.run(5)
    assert "The run has ended" in caplog.text


def test_notes_are_logged(shop, caplog):
    with caplog.at_level(logging.WARNING, "mlpviz"):
        notes = mlpviz.problem(shop).notes
    assert caplog.messages == notes
    assert "Left out column 'id'" in "".join(notes)


def test_divergence_warns():
    with pytest.warns(RuntimeWarning, match="diverged in epoch .* --eta"):
        assert Trainer("sine", optimizer="sgd", eta=1000).run().status == "diverged"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Trainer("xor", eta=-1), ValueError, "--eta: .*above 0"),
        (lambda: Trainer("xor", hiden=3), ValueError, "Did you mean 'hidden'"),
        (lambda: Trainer("xor", patience=3), ValueError, "--patience has no effect"),
        (lambda: Trainer("xor", out="run"), ValueError, "--out is not among the settings"),
        (lambda: Trainer(), ValueError, "nothing to learn"),
        (lambda: Trainer(data="absent.csv"), FileNotFoundError, "absent.csv"),
        (lambda: Network.load("absent.json"), FileNotFoundError, "absent.json"),
        (lambda: Trainer("xor").network.save("absent/weights.json"), OSError, "cannot write"),
        (lambda: Trainer([[1], [2], [3]], [1, 2]), ValueError, "3 rows of inputs, but 2 of targets"),
        (lambda: Trainer([[1], [np.inf]], [1, 2]), ValueError, "row 2, column 'x1': inf"),
        (lambda: Trainer(np.zeros((0, 2)), []), ValueError, "empty"),
        (lambda: Trainer(np.zeros((2, 2, 2, 2)), [0, 1]), ValueError, "4 dimensions"),
        (lambda: Trainer([[1j], [2j]], [0, 1]), ValueError, "complex"),
        (lambda: Trainer(pd.DataFrame([[1, 2]], columns=["a", "a"])), ValueError, "two columns are named 'a'"),
        (lambda: Trainer([[1], [2]], "species"), ValueError, "write target='species'"),
        (lambda: Trainer("xor", class_weights={0: 1, 1: 5}), ValueError, "no dictionary"),
        (lambda: Trainer(np.ones((9, 2, 2)), np.arange(9) / 7), ValueError, "images need a target of classes"),
        (
            lambda: Trainer(np.ones((8, 2, 3)), [0, 1] * 4).network.predict(np.ones((1, 3, 2))),
            ValueError,
            "2 x 3 pixels",
        ),
        (lambda: setattr(Trainer("xor"), "eta", 2), AttributeError, "eta"),
        (lambda: Trainer("xor").run(-1), ValueError, "-1 epochs"),
    ],
)
def test_errors_name_their_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_help_comes_from_the_programs(program):
    assert "validation_split" in inspect.signature(Trainer).parameters
    assert "text_scale" in inspect.signature(Trainer.draw).parameters
    sentence = "The share of the last change that is added to the next."
    assert sentence in " ".join(program("train", "--help").split())
    for function in (Trainer.__init__, mlpviz.problem, mlpviz.sweep, mlpviz.MLPRegressor.__init__):
        assert sentence in function.__doc__


ENDLESS = {"problem": "xor", "stop": "none", "epochs": 10**9}


@pytest.fixture
def ctrl_c_soon():
    """Its thread can only run if the work has released the GIL."""
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    yield
    timer.join()


def test_a_trainer_goes_on_after_ctrl_c(ctrl_c_soon):
    trainer = Trainer(**ENDLESS)
    with pytest.raises(KeyboardInterrupt):
        trainer.run()
    assert trainer.status == "interrupted"
    end = trainer.epoch + 5
    assert trainer.run(5).network == Trainer(**ENDLESS | {"epochs": end}).run().network


def test_a_sweep_obeys_ctrl_c_and_leaves_nothing(ctrl_c_soon):
    with pytest.raises(KeyboardInterrupt):
        mlpviz.sweep(**ENDLESS)
    assert not os.listdir()


def test_progress_shows_in_a_terminal_and_a_busy_trainer_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    trainer, shown, refusals = Trainer(**ENDLESS), [], []

    def watch():
        deadline = time.monotonic() + 60
        while "Training [" not in "".join(shown) and time.monotonic() < deadline:
            time.sleep(0.05)
            shown.append(capsys.readouterr().err)
        with pytest.raises(ValueError) as refusal:
            trainer.step()
        refusals.append(str(refusal.value))
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch).start()
    with pytest.raises(KeyboardInterrupt):
        trainer.run()
    assert "Training [" in "".join(shown)
    assert refusals == ["another thread is using this trainer"]


@pytest.mark.parametrize("table", ["groups", "runs", "curves"])
def test_a_sweep_gives_the_programs_tables(table, program):
    flags = "--problem xor --vary eta=0.5,2 --vary hidden=3,3; --seeds 1..20 --frames none --out theirs"
    program("sweep", *flags.split())
    ours = mlpviz.sweep("xor", vary={"eta": [0.5, 2], "hidden": [(3, 3)]}, seeds=range(1, 21), table=table)
    assert ours.equals(pd.read_csv(f"theirs/{table}.csv", float_precision="round_trip"))
    assert os.listdir() == ["theirs"]


def test_a_sweep_over_arrays_has_the_trainers_runs(points):
    runs = mlpviz.sweep(*points, vary={"hidden": [3, 5]}, seeds=[2, 7], epochs=10, table="runs", out="kept")
    assert len(runs) == 4
    for row in runs.itertuples():
        assert row.error == Trainer(*points, hidden=row.hidden, seed=row.seed, epochs=10).run().summary["error"]
    assert Path("kept/index.html").exists()


def test_a_network_survives_pickling(shop):
    network = Trainer(shop, epochs=3).run().network
    copy = pickle.loads(pickle.dumps(network))
    assert copy == network
    assert copy != Trainer(shop, epochs=4).run().network
    assert copy.predict_proba(shop).equals(network.predict_proba(shop))
