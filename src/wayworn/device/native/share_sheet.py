"""The system's share sheet, hung from a rectangle as an iPad demands."""

import flet as ft


class ShareSheet(ft.Share):
    """Flet's client reads the origin's size, but its `share_files` sends only a point."""

    async def offer(self, file: ft.ShareFile) -> bool:
        """False if the sheet was dismissed."""
        origin = {"x": (self.page.width or 2) / 2, "y": 1, "width": 1, "height": 1}
        result = await self._invoke_method(
            "share_files", {"files": [file], "share_position_origin": origin}
        )
        return ft.ShareResultStatus(result["status"]) != ft.ShareResultStatus.DISMISSED
