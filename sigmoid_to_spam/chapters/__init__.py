"""A module for each chapter, named after it, with its LABS, FIGURES and EXERCISES."""
