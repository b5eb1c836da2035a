"""The page that `rulener index` writes, in a browser."""

from playwright.sync_api import expect

import rulener
from rulener.reports import build_index

MARKUP = "</script><img src=x onerror=alert(1)>"


def test_search_context_map_and_time_line(page, tmp_path):
    engine = rulener.load("arabic-classical")
    text = f"خرج من البصرة إلى أصبهان سنة عشرين ومائة {MARKUP}\nومات في بغداد سنة خمسين ومائة"
    build_index([engine(text)], engine).write(tmp_path / "index.html")
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("#places circle")).to_have_count(3)
    expect(page.locator("#time button:enabled")).to_have_count(2)

    page.get_by_role("searchbox").fill("اَصبهان")
    expect(page.locator("#names .name")).to_have_text(["أصبهان"])
    page.locator("#places circle").last.click()
    expect(page.locator("#chosen mark")).to_have_text(["أصبهان"])
    expect(page.locator("#chosen blockquote")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)

    page.get_by_role("searchbox").fill("")
    page.locator("#time button:enabled").last.click()
    expect(page.locator("#names .name")).to_have_text(["سنة خمسين ومائة"])
