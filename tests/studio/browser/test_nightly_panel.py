from playwright.sync_api import expect

from tests.support.browser import notice, press, type_in, visit


def test_the_nightly_plan_is_set_on_the_page_and_kept(page, live, tmp_path):
    visit(page, live, "generate")
    switch, target = page.get_by_label("Stock ahead and sync"), page.get_by_label("Sync to")
    switch.check()
    type_in(page.get_by_label("Limit per DJ"), "1.5")
    type_in(target, str(tmp_path / "mistyped"))
    press(page, "Save")
    expect(notice(page)).to_contain_text("There is no folder")
    type_in(target, str(tmp_path))
    press(page, "Save")
    expect(notice(page)).to_contain_text("Saved.")
    page.reload()
    expect(page.get_by_text("Next: ")).to_contain_text("03:00")
    expect(target).to_have_value(str(tmp_path))
    switch.uncheck()
    press(page, "Save")
    expect(page.get_by_text("Off.", exact=True)).to_be_visible()
    assert live.get("nightly")["plan"]["budget"] == 1.5
