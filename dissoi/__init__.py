"""What each side says, and where they answer each other."""

import lazy_loader

from dissoi.errors import refusing_hidden_libraries

__version__ = "0.1.0"

# The names in __init__.pyi load on first use, so `dissoi --help` imports neither Numba nor pandas.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = refusing_hidden_libraries(_load)
