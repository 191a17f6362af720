"""How a result from `stats`, which is numbers only, comes to show itself as a table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from regbook.present.table import Table


class Shown(ABC):
    """List this before a result's dataclass, and define `table`, to get the class users see."""

    __iter__ = None  # or Python would try to iterate with __getitem__

    @abstractmethod
    def table(self) -> Table:
        """The result as a table for readers."""

    def sentences(self, labels: Mapping[str, str], units: Mapping[str, Any]) -> list[str]:
        """What `report` says of the result."""
        raise TypeError(f"report has no sentence for {type(self).__name__}; show it as a table")

    @classmethod
    def returned_by[Result, **Arguments](
        cls: type[Result], compute: Callable[Arguments, Any]
    ) -> Callable[Arguments, Result]:
        """`compute`, with its signature and help, giving its result as this class."""

        @wraps(compute)
        def shown(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            return cls(**vars(compute(*args, **kwargs)))

        return shown

    def __getitem__(self, name: str) -> Any:
        known = [each for each in dir(self) if not each.startswith("_")]
        values = [each for each in known if not callable(getattr(type(self), each, None))]
        if name not in values:
            raise KeyError(f"there is no {name!r}; there are {', '.join(values)}")
        return getattr(self, name)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
