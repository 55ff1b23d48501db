"""What the steps of all studies on a data set have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from weakstrong.experiments.arms import Arm
from weakstrong.experiments.calibration import calibrate
from weakstrong.experiments.known import Known
from weakstrong.experiments.runs import NOTHING, Map, at_equal_rate, run_arms
from weakstrong.files import read_json, write_table
from weakstrong.sources.task import Task


@dataclass(frozen=True)
class Study:
    task: Task
    base: Arm  # calibrated for the main experiment
    seed: int
    seed_set: int
    repeats: int
    quick: bool = False
    fractions: Sequence[float] = ()  # the main experiment's
    known: Known = NOTHING
    each: Map = map  # for the calibrations, which `compare` spreads over processes

    def calibrated(self, arm: Arm, rate: float | None = None) -> Arm:
        return calibrate(self.task, arm, rate or arm.target_rate, self.seed, self.seed_set)

    def at_equal_rate(self, arms: list[Arm]) -> list[Arm]:
        return at_equal_rate(self.task, arms, self.seed, self.seed_set, self.known, self.each)

    def ends(self) -> list[Arm]:
        return [self.base.routed("random", share) for share in (0, 1)]

    def run(self, arms: list[Arm]) -> pd.DataFrame:
        return run_arms(self.task, arms, range(self.repeats), self.seed, self.seed_set, self.known)


def step_for(body: Callable[[Study], pd.DataFrame]) -> Callable[..., None]:
    def write(
        task: Path,
        calibration: Path,
        out: Path,
        seed: int,
        seed_set: int,
        repeats: int,
        preset: str,
        known: list[Path],
        fractions: Sequence[float] = (),
    ) -> None:
        shared = read_json(calibration)
        base, earlier = Arm(**shared["arm"]), Known(known, calibrated=not shared["K_given"])
        study = Study(Task.load(task), base, seed, seed_set, repeats, preset == "quick", fractions)
        runs = body(replace(study, known=earlier))
        write_table(runs if len(runs) else pd.DataFrame(columns=["dataset"]), out)

    return write
