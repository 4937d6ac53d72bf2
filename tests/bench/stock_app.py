"""The baseline's whole program."""

import flet as ft


def main(page):
    def count():
        button.data += 1
        button.content = f"Tapped {button.data}"

    button = ft.Button("Tapped 0", data=0, on_click=count)
    page.add(button)


ft.run(main)
