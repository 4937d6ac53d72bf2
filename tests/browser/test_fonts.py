"""Every script draws from the app's own origin, and no glyph starts a loop of requests."""

COUNT_FETCHES = """() => {
    window.fetchFile ??= window.fetch;
    window.asked = [];
    window.fetch = (url, options) => (asked.push(String(url)), fetchFile(url, options));
}"""


def fonts_for(app, text):
    """Type some text, and return the fonts that Flutter asks for until it has settled."""
    app.page.evaluate(COUNT_FETCHES)
    app.type("Name", text)
    app.see(f"Hi {text}")
    app.frames(45)
    return app.page.evaluate("asked")


def drawn(app):
    return app.page.screenshot(clip={"x": 0, "y": 50, "width": 390, "height": 40})


def test_latin_greek_cyrillic_and_punctuation_need_no_further_font(probe):
    assert fonts_for(probe, "Łþğệ Ωή Жїў −–—·…×’“”½→") == []


def test_a_glyph_that_no_font_has_is_asked_for_once(probe):
    asked = fonts_for(probe, "𓀀 ꦲ \U000f0000")
    assert asked
    assert len(asked) == len(set(asked))


def test_cjk_and_emoji_are_fetched_once_and_then_draw_offline(device, probe_site):
    text = "龍王 ひら 한국 🐉"
    app = device(probe_site.url).open()
    probe_site.stop()
    asked = fonts_for(app, text)
    assert len(asked) == len(set(asked))
    boxes = drawn(app)

    probe_site.start()
    fonts_for(app.open(), text)
    app.until(lambda: "emoji" in str(probe_site.requests) and drawn(app) != boxes)
    app.page.wait_for_load_state("networkidle")
    app.frames(30)
    glyphs = drawn(app)

    probe_site.stop()
    fonts_for(app.reopen(), text)
    app.until(lambda: drawn(app) == glyphs)
