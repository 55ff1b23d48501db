import numpy as np
import pytest
from streams import text_like

from weakstrong import LiveLearner
from weakstrong.errors import InputError
from weakstrong.experiments.arms import Arm, run_arm
from weakstrong.experiments.streams import draw_stream
from weakstrong.online.routers.table import ROUTERS
from weakstrong.seeds import rng_for
from weakstrong.sources.task import Task

X, WEAK, STRONG = text_like(300, 150, seed=1)
DENSE = X.toarray()


@pytest.mark.parametrize("router", [name for name, kind in ROUTERS.items() if not kind.is_oracle])
def test_it_decides_as_the_experiments_do(router):
    stream = draw_stream(Task("a", X, WEAK, STRONG, np.arange(300)), seed=0, repeat=0)
    trace = run_arm(stream, Arm(K=2.0, c=1.5).routed(router, 0.3))
    rng = rng_for(*stream.names, router, 0.3)
    learner = LiveLearner(K=2.0, c=1.5, router=router, strong_share=0.3, seed=rng)
    margins, asked = [], []
    for item in range(300):
        decision = learner.show(stream.X[[item]])
        margins.append(decision.margin)
        asked.append(0)
        while decision.ask:
            asked[-1] += 1
            decision = learner.tell(getattr(stream, decision.ask)[item])
    assert asked == (trace.queried.astype(int) + trace.escalated).tolist()
    assert set(asked) >= {0, 2}
    np.testing.assert_allclose(margins, trace.margins, atol=1e-9)
    assert learner.weak_queries == trace.queried.sum()


def test_an_annotator_that_raises_or_an_item_dropped_changes_nothing():
    def away(item):
        raise TimeoutError

    steady, troubled = (
        LiveLearner(query_rate=0.5, strong_share=0.5, features=DENSE.__getitem__) for _ in "ab"
    )
    for item in range(200):
        before = steady.weak_queries, steady.strong_queries
        expected = steady.step(item, WEAK.item, STRONG.item)
        if steady.weak_queries > before[0]:
            with pytest.raises(TimeoutError):
                troubled.step(item, away, STRONG.item)
            assert troubled.show(item).ask == "weak"
        if steady.strong_queries > before[1]:
            with pytest.raises(TimeoutError):
                troubled.step(item, WEAK.item, away)
        assert troubled.step(item, WEAK.item, STRONG.item) == pytest.approx(expected)
    assert troubled.strong_queries == steady.strong_queries > 20


def test_it_keeps_to_the_rate_and_the_budget():
    learner = LiveLearner(query_rate=0.4, strong_share=0.5, budget=7, features=DENSE.__getitem__)
    for item in range(300):
        learner.step(item, WEAK.item, STRONG.item)
    assert learner.strong_queries == 7
    assert learner.weak_queries == pytest.approx(120, abs=21)


def test_a_reused_buffer_is_not_what_was_learned():
    learner, row = LiveLearner(query_rate=1, strong_share=0), np.eye(200)[0]
    learner.step(row, lambda _: True, None)
    row[:] = np.eye(200)[1]
    assert learner.show(row).margin == 0
    assert learner.show(np.eye(200)[0]).margin == pytest.approx(0.5)


def test_mistakes_are_named_and_do_no_harm():
    learner = LiveLearner(query_rate=1, strong_share=0)
    with pytest.raises(InputError, match="No answer was asked for"):
        learner.tell(1)
    learner.show([1, 0])
    with pytest.raises(InputError, match="'yes'"):
        learner.tell("yes")
    assert learner.tell(1).ask is None
    for item, cause in (([1, 0, 0], "2 features"), ([1, np.nan], "NaN"), ("text", "features")):
        with pytest.raises(InputError, match=cause):
            learner.show(item)
    assert learner.show([1, 0]).prediction
    for setting in ({"router": "oracle"}, {"query_rate": 20}, {"budget": -1}):
        with pytest.raises(InputError, match=next(iter(setting))):
            LiveLearner(**setting)
