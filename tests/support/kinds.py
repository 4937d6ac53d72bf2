"""Every kind of change by its class's name, as `did.Tired`, whichever folder it lives in."""

from types import SimpleNamespace

from wayworn.formats import codec

did = SimpleNamespace(**{kind.__name__: kind for kind in codec.KINDS.values()})
