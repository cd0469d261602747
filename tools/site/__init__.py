"""Build the website from the notebooks and the docs."""
