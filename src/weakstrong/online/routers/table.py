"""The routers by name. A new one is a file beside this and a line here."""

from weakstrong.online.routers.base import Always, Router, RouterSetup
from weakstrong.online.routers.contradiction import Contradiction, NearBoundary
from weakstrong.online.routers.informed import Informed
from weakstrong.online.routers.oracles import HalfPrecisionOracle, HalfRecallOracle, Oracle
from weakstrong.online.routers.paper import Paper, PaperLiteral
from weakstrong.online.routers.random_mix import RandomMix

ROUTERS: dict[str, type[Router]] = {
    "random": RandomMix,
    "paper": Paper,
    "paper-literal": PaperLiteral,
    "oracle": Oracle,
    "oracle-half-recall": HalfRecallOracle,
    "oracle-half-precision": HalfPrecisionOracle,
    "margin": NearBoundary,
    "contradiction": Contradiction,
    "informed": Informed,
}


def make_router(name: str, setup: RouterSetup) -> Router:
    kind = ROUTERS[name]
    if kind.takes_share and setup.share in (0, 1):
        return Always(setup.share == 1)
    return kind(setup)
