"""Loading the painters of scenes and the bars of answers, each of which registers itself."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def load_all(package: ModuleType) -> None:
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
