"""The package behind an interactive course on logistic regression: `import lrhelpers as lr`."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so the command and the
# array functions never wait for pandas, matplotlib or the widgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
