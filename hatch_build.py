"""Puts the scripts and fonts that come from npm into the wheel, so that its user needs no npm."""

import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class VendorHook(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "src")))
        from wayworn.bundle import vendor

        build_data["force_include"][str(vendor.ensure().parent)] = "wayworn/assets"
