"""The live labs. Each function gives a `Lab`, and takes its controls' names as keywords."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
