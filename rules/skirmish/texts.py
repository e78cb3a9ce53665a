from rules.kernel.languages import Catalog

_catalog = Catalog(__file__)
_, plural, lazy = _catalog.text, _catalog.plural, _catalog.lazy
