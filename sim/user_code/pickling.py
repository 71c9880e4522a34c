"""Work for another machine, as bytes. A user's modules travel inside: a worker's copy may be old or missing."""

import functools
import io
import marshal
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, TypeGuard

import cloudpickle

from simcards.sim.support.errors import SimcardsError

_INSTALLED = [*site.getsitepackages(), site.getusersitepackages()]
LIBRARIES = tuple({*_INSTALLED, *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))})
CACHED_FUNCTION = type(functools.cache(len))


def is_users_module(module: object) -> TypeGuard[ModuleType]:
    """Whether this is Python source of the user's, or a folder of such, and not an installed library."""
    if not isinstance(module, ModuleType) or module.__name__.partition(".")[0] == "simcards":
        return False
    file = vars(module).get("__file__")
    if file and not file.endswith(".py"):
        return False
    places = [file] if file else list(vars(module).get("__path__", ()))
    return bool(places) and not any(place.startswith(LIBRARIES) or "-packages" in place for place in places)


def _cached(function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CACHED_FUNCTION):  # it would travel as a bare name
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, CodeType):  # it would lose the name of its file, by which the kit finds its source
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def pack(work: object) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    listed = dict(sys.modules).items()
    own = [module for name, module in listed if is_users_module(module) and module.__name__ == name]
    modules = [module for module in own if module.__name__ not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    pickled = io.BytesIO()
    try:
        _Packer(pickled).dump(work)
    except (TypeError, pickle.PicklingError, RecursionError) as error:
        raise SimcardsError(
            f"A strategy uses a value that cannot be pickled, as for a cluster ({error}). Leave it out."
        ) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return pickled.getvalue()


def unpack(pickled: bytes) -> Any:
    return cloudpickle.loads(pickled)
