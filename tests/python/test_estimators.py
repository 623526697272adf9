import numpy as np
import pandas as pd
import pytest
from mlpviz import MLPClassifier, MLPRegressor, Network
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator


@pytest.mark.parametrize("estimator", [MLPClassifier(), MLPRegressor()], ids=repr)
def test_every_check_of_scikit_learn_passes(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert len(results) > 45
    # scikit-learn skips the check of a method that its own MLPClassifier lacks too.
    others = {str(each["exception"]) for each in results if each["status"] != "passed"}
    assert others <= {"MLPClassifier does not have a decision_function method."}
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize(("kind", "target"), [(MLPClassifier, "kind"), (MLPRegressor, "spent")])
def test_the_defaults_are_a_tables(kind, target, shop, train):
    inputs = ["age", "visits", "colour", "since"]
    shop[[*inputs, target]].to_csv("shop.csv", index=False)
    train("--data", "shop.csv", "--test-split", 0, "--seed", 3)
    estimator = kind(random_state=3).fit(shop[inputs], shop[target])
    theirs = Network.load("run")
    assert np.array_equal(estimator.network_.outputs(shop), theirs.outputs(shop))
    assert np.array_equal(estimator.predict(shop[inputs]), theirs.predict(shop))


@pytest.mark.parametrize("labels", [["9", "10", "NA"], [" b", "A", "a"], [-9999, 2, 1], [2.0, 0.0, 7.0]])
def test_labels_come_back_as_they_went_in(labels, points):
    X, y = points[0], np.array(labels)[points[1]]
    classifier = MLPClassifier().fit(X, y)
    assert classifier.classes_.tolist() == sorted(labels)
    assert classifier.score(X, y) > 0.9
    assert np.array_equal(classifier.classes_[classifier.predict_proba(X).argmax(1)], classifier.predict(X))


def test_a_search_in_parallel_finds_what_one_job_finds(points):
    pipeline = make_pipeline(PolynomialFeatures(1), MLPClassifier(epochs=150))
    grid = {"mlpclassifier__hidden": [(), (32, 32)]}
    one, two = (GridSearchCV(pipeline, grid, cv=3, n_jobs=jobs).fit(*points) for jobs in (1, 2))
    assert two.best_params_ == {"mlpclassifier__hidden": (32, 32)}
    assert np.array_equal(one.cv_results_["mean_test_score"], two.cv_results_["mean_test_score"])


def test_a_data_frame_may_have_text_gaps_and_truths(shop):
    X = shop.drop(columns=["id", "spent", "kind"]).astype({"colour": "category"})
    assert cross_val_score(MLPRegressor(), X, shop.spent, cv=3).min() > 0.8


def test_columns_go_by_place_after_an_array(points):
    classifier = MLPClassifier(epochs=20).fit(*points)
    with pytest.warns(UserWarning, match="fitted without feature names"):
        named = classifier.predict_proba(pd.DataFrame(points[0], columns=["x2", "x1"]))
    assert np.array_equal(named, classifier.predict_proba(points[0]))


def test_bad_settings_are_named(points):
    with pytest.raises(TypeError, match="no setting 'hidden_layer_sizes'.* hidden,"):
        MLPClassifier(hidden_layer_sizes=(3,))
    with pytest.raises(ValueError, match="--dropout"):
        MLPClassifier(dropout=2).fit(*points)
    with pytest.raises(ValueError, match="diverged"):
        MLPRegressor(optimizer="sgd", eta=1000).fit(*points)
