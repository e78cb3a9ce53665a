from rules.kernel.languages import Catalog

_catalog = Catalog(__file__)
_, lazy = _catalog.text, _catalog.lazy
