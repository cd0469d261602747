"""The labs, in the order that the chapters open them."""

from helpers.labs.by_hand import bend_and_slide, fit_by_hand, loss_shares
from helpers.labs.judging import penalty, scrub, spam_training, threshold
from helpers.labs.on_the_map import race, ravine_and_bowl, take_steps, training
from sigmoid_to_spam.own_data.lab import your_table

__all__ = [
    "bend_and_slide",
    "fit_by_hand",
    "loss_shares",
    "take_steps",
    "training",
    "scrub",
    "ravine_and_bowl",
    "spam_training",
    "threshold",
    "penalty",
    "race",
    "your_table",
]
