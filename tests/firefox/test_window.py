"""The other tests wait through these hands, which must outlast a change of page."""


def test_words_are_awaited_while_one_page_gives_way_to_another(visit, tmp_path):
    for number in range(20):
        onward = f'<script>setTimeout(() => location.replace("{number + 1}.html"), 30)</script>'
        (tmp_path / f"{number}.html").write_text(f"<!doctype html><p>On the way</p>{onward}")
    (tmp_path / "20.html").write_text("<!doctype html><p>Arrived</p>")
    page = visit((tmp_path / "0.html").as_uri())
    page.shows("p", "Arrived")
    assert page.find("p").text == "Arrived"
