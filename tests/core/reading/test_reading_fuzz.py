"""Mangled text is read or refused, and nothing else."""

import os
import random

import numpy as np
import pytest

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.reading.choices import Choices, Layout
from mahalanobis_lab.core.reading.files import read_text
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scoring import Scores

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
PIECES = [
    *",;\t \n\r\"'#%[]{}=-.|0\0，²",
    "\n\n",
    "NA",
    "1e999",
    "1,234",
    "class",
    "Total",
    "x1",
    "@data\n",
    "类",
]
SEEDS = {
    "csv": 'Title\nid,x1,x2,x3,class\n1,1.5,2,3,a\n2,2.5,1,4,a\n3,"3,5",7,1,b\n4,0.5,2,2,b\n',
    "spaces": "  w1  w2\nx1 x2 x1 x2\n1 2 3 4\n2 1 5 3\n4 4 1 0\n",
    "tabs": "1,5\t2\t\t1\n2,5\t3\t1\n",
    "arff": "@relation r\n@attribute x1 real\n@attribute 'k k' {a,b}\n@data\n1,a\n2,'b'\n?,a\n",
    "matlab": "w1=[1 2 3;4 5 7]; % first\nw2=[1,2,0\n3,4,1]';\ny={'a','b'};",
}


@pytest.mark.parametrize("kind", SEEDS)
def test_mangled_text(kind, lab):
    rng, opened = random.Random(kind), 0
    for _ in range(ROUNDS):
        text = SEEDS[kind]
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 3, 30]) :]
        layout = rng.choice(
            [Layout()] * 4
            + [Layout(header=rng.randrange(4)), Layout(samples="columns"), Layout(side_by_side=2)]
        )
        try:
            source = read_text(text)
        except LabError as error:
            assert "damaged" not in str(error), text  # the wording for a reader that crashed
            continue
        shown = Preview(source, Choices(layout))
        assert all(len(row.cells) == len(shown.columns) for row in shown.rows()), text
        assert all(row.reason for row in shown.skipped), text
        if shown.problem is None:
            scene = shown.scene()
            assert fit_scene(scene).counts == [info.count for info in shown.classes], text
            assert not any(np.isinf(c.values).any() for c in scene.data.classes), text
            opened += 1
        try:
            scores = Scores(lab, source, layout)
        except LabError:
            continue
        assert all("".join(form()) for form in (scores.csv, scores.json, scores.text)), text
    assert opened
