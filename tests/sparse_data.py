"""The sparse tables that the tests and benchmarks share."""

from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from helpers import sigmoid
from helpers.files import DATA
from helpers.prepare import add_bias
from helpers.words import count_words, make_vocabulary, rarity, tf_idf, tokenise


@cache
def bundled_mail():
    mail = pd.read_csv(DATA / "mail.csv.xz", parse_dates=["date"])
    mail["whole"] = mail["subject"] + " " + mail["text"]
    return mail.assign(words=mail["whole"].map(tokenise))


def mail_words():
    mail = bundled_mail()
    counts = count_words(mail["words"], make_vocabulary(mail["words"]))
    return add_bias(tf_idf(counts, rarity(counts))), mail["spam"].to_numpy()


def simulated_categories(seed, rows, columns, levels):
    """One-hot columns, whose levels are far from equally common."""
    rng = np.random.default_rng(seed)
    chosen = _zipf(rng, levels, (rows, columns)) + levels * np.arange(columns)
    return _with_labels(rng, _counted(chosen, columns * levels), strength=0.5)


def simulated_documents(seed, rows, words, length=100):
    counts = _counted(_zipf(rng := np.random.default_rng(seed), words, (rows, length)), words)
    return _with_labels(rng, tf_idf(counts, rarity(counts)), strength=4)


def _zipf(rng, choices, shape):
    shares = 1 / np.arange(1, choices + 1)
    return rng.choice(choices, shape, p=shares / shares.sum())


def _counted(chosen, width):
    rows = np.indices(chosen.shape)[0].ravel()
    return sparse.csr_array((np.ones(chosen.size), (rows, chosen.ravel())), (len(chosen), width))


def _with_labels(rng, inputs, strength):
    z = inputs @ rng.normal(0, strength, inputs.shape[1])
    return add_bias(inputs), (rng.random(len(z)) < sigmoid(z - z.mean())).astype(float)
