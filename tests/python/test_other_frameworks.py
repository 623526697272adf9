import contextlib
import inspect
import re
import warnings

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest
import torch
from mlpviz import Network, Trainer
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from torch import nn


def fitted(estimator, X, y):
    with warnings.catch_warnings(action="ignore"):
        return estimator.fit(X, y)


@pytest.mark.parametrize("activation", ["identity", "logistic", "tanh", "relu"])
@pytest.mark.parametrize("names", [["no", "yes", "yes"], [10, 2, 3]])
def test_scikit_learns_classifiers(activation, names, points):
    X, y = pd.DataFrame(points[0], columns=["a", "b"]), np.array(names)[points[1]]
    mlp = MLPClassifier((6, 4), activation, max_iter=30, random_state=1)
    theirs = fitted(make_pipeline(StandardScaler(), mlp), X, y)
    ours = Network.from_sklearn(theirs)
    np.testing.assert_allclose(ours.predict_proba(X[["b", "a"]]), theirs.predict_proba(X), atol=1e-5)
    assert np.array_equal(ours.predict(X), theirs.predict(X))


def test_scikit_learns_regressors_and_labels(points):
    X, y = points
    theirs = fitted(make_pipeline(MinMaxScaler((-1, 1)), MLPRegressor(max_iter=30)), X, np.c_[y, -y])
    np.testing.assert_allclose(Network.from_sklearn(theirs).predict(X), theirs.predict(X), atol=1e-5)
    X, labels = X / 500, np.c_[y > 0, y > 1]
    theirs = fitted(MLPClassifier(max_iter=30), X, labels)
    np.testing.assert_allclose(Network.from_sklearn(theirs).predict(X), theirs.predict_proba(X), atol=1e-5)


def test_a_sequential(points):
    torch.manual_seed(1)
    X = torch.randn(50, 2)
    hidden = [nn.Linear(2, 5), nn.LeakyReLU(), nn.Linear(5, 4, bias=False), nn.Tanh(), nn.Linear(4, 4), nn.ReLU()]
    model = nn.Sequential(*hidden, nn.Linear(4, 3))
    with torch.no_grad():
        logits = model(X)
    np.testing.assert_allclose(Network.from_torch(model).predict(X), logits, atol=1e-6)
    classifier = Network.from_torch(model, classes=["a", "b", "c"])
    np.testing.assert_allclose(classifier.predict_proba(X), logits.softmax(1), atol=1e-6)
    assert np.array_equal(Network.from_torch(model.append(nn.Softmax(1))).predict(X), logits.argmax(1))


class Doubling(nn.Linear):
    def forward(self, x):
        return 2 * super().forward(x)


@pytest.mark.parametrize(
    ("module", "message"),
    [
        (nn.Sequential(nn.Linear(2, 2), nn.GELU()), "module 1: GELU is neither"),
        (nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2)), "BatchNorm1d"),
        (nn.Sequential(nn.Linear(2, 2), nn.Dropout()), "Dropout .* leave it out"),
        (nn.Sequential(Doubling(2, 2)), "Doubling"),
        (nn.Sequential(nn.Linear(2, 2), nn.LeakyReLU(0.2)), "LeakyReLU has the slope 0.2"),
        (nn.Sequential(nn.Linear(2, 2), nn.Softmax(0)), "Softmax over dim=0"),
        (nn.Sequential(nn.Linear(2, 2), nn.ReLU(), nn.Tanh()), "Tanh does not follow a Linear"),
        (nn.Sequential(nn.Linear(2, 2), nn.Softmax(1), nn.Linear(2, 1)), "only the last layer can be softmax"),
        (nn.Linear(2, 2), "Linear is not a torch.nn.Sequential"),
    ],
)
def test_other_modules_are_refused_by_name(module, message):
    with pytest.raises(ValueError, match=message):
        Network.from_torch(module)


def test_other_estimators_are_refused_by_name(points):
    for estimator, message in [
        (SVC(), "SVC is not"),
        (MLPRegressor(), "MLPRegressor is not fitted"),
        (make_pipeline(PCA(), MLPClassifier()), "PCA: "),
        (fitted(MLPRegressor(loss="poisson", max_iter=1), points[0] / 500, points[1]), "exp is none.*poisson"),
    ]:
        with pytest.raises(ValueError, match=message):
            Network.from_sklearn(estimator)


def test_every_view_draws_a_foreign_network():
    torch.manual_seed(1)
    random = np.random.default_rng(1)

    def network(inputs, outputs, last=None, **settings):
        layers = [nn.Linear(inputs, 2), nn.Tanh(), nn.Linear(2, outputs), last or nn.Identity()]
        return Network.from_torch(nn.Sequential(*layers), **settings)

    line, plane, images = random.random((30, 1)), random.random((8, 2)), random.random((30, 3, 3))
    cases = [
        (network(2, 1, nn.Sigmoid()), plane, np.arange(8) % 2),
        (network(1, 1), line, line**2),
        (network(9, 3, task="classify"), images, np.arange(30) % 3),
    ]
    trainers = [Trainer(X, y, weights=weights, epochs=3) for weights, X, y in cases]
    trainers.append(Trainer(images, weights=network(9, 9), autoencode=True, epochs=3))
    views = (
        re.search(r"views : .*?Names: (.*?)\.", inspect.getdoc(Trainer.draw), re.DOTALL)[1].replace(",", " ").split()
    )
    assert len(views) == 20
    drawn = set()
    for trainer in trainers:
        trainer.run()
        for view in set(views) - drawn:
            with contextlib.suppress(ValueError):
                trainer.draw(views=view, size=(400, 300))
                drawn.add(view)
    assert drawn == set(views)
    weights, X, y = cases[0]
    assert weights.draw(X, y, views="plane").png == Trainer(X, y, weights=weights, epochs=0).draw(views="plane").png


def test_a_foreign_network_is_drawn_and_trained_on_its_own_inputs(points):
    X, y = points[0] / 300, points[1]
    theirs = fitted(MLPClassifier(8, max_iter=50, random_state=1), X, y)
    trainer = Trainer(X, y, weights=Network.from_sklearn(theirs), test_split=0)
    assert trainer.score["accuracy"] == pytest.approx(theirs.score(X, y))
    assert trainer.run().summary["error"] < theirs.loss_


def in_onnx(network, **inputs):
    onnx.checker.check_model(network.to_onnx("model.onnx"), full_check=True)
    return onnxruntime.InferenceSession("model.onnx").run(None, inputs)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "leaky-relu", "linear"])
@pytest.mark.parametrize("classes", [2, 3])
def test_onnx_classifies_as_we_do(activation, classes, points):
    X = points[0].astype(np.float32)
    network = Trainer(X, points[1] % classes, activation=activation, epochs=50).run().network
    labels, probabilities = in_onnx(network, X=X)
    assert np.array_equal(labels, network.predict(X))
    np.testing.assert_allclose(probabilities, network.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("target", ["spent", "kind"])
def test_onnx_takes_text_and_gaps(target, shop):
    shop["colour"] = shop.colour.str.lower()
    network = Trainer(shop, inputs="age,colour,visits", target=target, epochs=20).run().network
    shop.loc[20, "colour"] = "violet"
    numbers, text = shop[["age", "visits"]].to_numpy(np.float32), shop[["colour"]].fillna("").to_numpy(object)
    answers = in_onnx(network, X=numbers, text=text)[0].ravel()
    assert answers.tolist() == pytest.approx(network.predict(shop).tolist(), rel=1e-5)


def test_onnx_keeps_the_digits_of_timestamps_and_a_perceptrons_step():
    seconds = 1.7e9 + np.arange(50.0)[:, np.newaxis]
    network = Trainer(seconds, np.arange(50.0), epochs=20).run().network
    np.testing.assert_allclose(in_onnx(network, X=seconds)[0][:, 0], network.predict(seconds), atol=1e-4)
    perceptron = Trainer("and", hidden=[], activation="step").run().network
    assert in_onnx(perceptron, X=np.float32([[0, 0], [0, 1], [1, 0], [1, 1]]))[0].tolist() == [0, 0, 0, 1]


def test_onnx_refuses_features():
    with pytest.raises(ValueError, match="feature 'x\\*y'"):
        Trainer("circle", features="x*y").network.to_onnx()
