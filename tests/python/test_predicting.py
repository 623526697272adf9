import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from mlpviz import Network, Trainer


@pytest.fixture
def answers(shop, train, program):
    """The program's, from a network that it trained. The questions have a category that is new to it."""

    def of(target, *flags):
        shop.to_csv("shop.csv", index=False)
        train("--data", "shop.csv", "--target", target, "--epochs", 20, *flags)
        shop.loc[20, "colour"] = "violet"
        shop.to_csv("shop.csv", index=False)
        return pd.read_csv(io.StringIO(program("predict", "run", "--data", "shop.csv")))

    return of


@pytest.mark.parametrize("target", ["kind", "member"])
def test_classes_are_the_programs(target, shop, answers, caplog):
    theirs, network = answers(target), Network.load("run")
    shuffled = shop.set_axis(shop.id * 10)[shop.columns[::-1]]
    ours = network.predict(shuffled)
    assert (ours.name, ours.tolist()) == (target, theirs[target].tolist())
    assert ours.index.equals(shuffled.index)
    assert np.array_equal(network.predict_proba(shuffled), theirs.filter(regex="^p_").astype(np.float32))
    assert "unknown category, such as 'violet'" in caplog.text


@pytest.mark.parametrize("flags", [[], ["--inputs", "age,visits"], ["--features", "age*visits"]])
def test_quantities_are_the_programs(flags, shop, answers):
    theirs, network = answers("spent", *flags), Network.load("run")
    assert network.predict(shop).to_numpy() == pytest.approx(theirs.spent, rel=1e-6)
    one_by_one = [network.predict(shop[row : row + 1]).item() for row in range(len(shop))]
    assert one_by_one == network.predict(shop).tolist()


def test_rows_come_in_any_form(shop):
    network = Trainer(shop, inputs=["age", "colour"], target="spent", epochs=5).run().network
    wanted = network.predict(pd.DataFrame({"colour": ["blue"], "age": [30]})).item()
    forms = [[30, "blue"], [[30, "blue"]], [("30", "BLUE")], pd.Series({"colour": "blue", "age": 30})]
    forms.append({"colour": "blue", "age": 30})
    assert [network.predict(form).tolist() for form in forms] == [[wanted]] * len(forms)
    gaps = [[None, "blue"], [np.nan, "blue"], ["NA", "blue"], [shop.age.median(), "blue"]]
    assert len(set(network.predict(gaps)[:3])) == 1


def test_a_masked_number_is_a_gap(points):
    network = Trainer(*points, epochs=5).run().network
    masked = np.ma.array([[1e6, 3]], mask=[[True, False]])
    assert np.array_equal(network.outputs(masked), network.outputs([[np.nan, 3]]))


def test_outputs_follow_from_the_layers():
    network = Trainer("xor", hidden=3, activation="tanh", epochs=50).run().network
    X = np.random.default_rng(1).random((200_000, 2))
    first, last = network.layers
    hidden = np.tanh(X @ first.weights.T + first.biases)
    np.testing.assert_allclose(network.outputs(X, layer=1), hidden, atol=1e-6)
    np.testing.assert_allclose(network.outputs(X), 1 / (1 + np.exp(-hidden @ last.weights.T - last.biases)), atol=1e-6)
    with ThreadPoolExecutor(4) as threads:
        assert np.array_equal(np.concatenate(list(threads.map(network.outputs, np.split(X, 8)))), network.outputs(X))


def test_a_date_is_predicted_as_one():
    days = pd.date_range("2024-01-01", periods=40)
    network = Trainer(np.arange(40.0), days, hidden=[], test_split=0).run().network
    assert pd.Timestamp(network.predict([10])[0]).round("D") == days[10]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[1, 2, 3]], "the network has 2 inputs .'x1' and 'x2'., and cannot take 3 columns"),
        ([[0, 1], [np.nan, 0]], "no answer for 1 row \\(row 2\\) with a missing value"),
        ([[0, 1], [1e300, 0]], "row 2 has an input or a feature that is too large"),
        ([[0, "one"]], "row 1, column 'x2': 'one' is not a number"),
        (pd.DataFrame({"x1": [0], "x3": [1]}), "there is no column 'x2'"),
    ],
)
def test_a_row_without_an_answer_is_refused(rows, message):
    network = Trainer([[0, 0], [0, 1], [1, 0]], [0, 1, 1], gaps="drop", epochs=1).run().network
    with pytest.raises(ValueError, match=message):
        network.predict(rows)


def test_the_weights_of_the_first_release_answer(root, program):
    network = Network.load(root / "tests/stored/xor")
    theirs = pd.read_csv(io.StringIO(program("predict", root / "tests/stored/xor", "--input", "0,1")))
    assert network.predict_proba([0, 1])[0, 1] == np.float32(theirs.p_1.item())
