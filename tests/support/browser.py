"""What a person does in the studio's pages."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def visit(page, studio, name, **query):
    """Opens a page by the owner's link."""
    page.goto(f"{studio.link}#/{name}?{urlencode(query)}")
    expect(page).to_have_title(re.compile(name, re.IGNORECASE))


def turn_to(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
    expect(page).to_have_title(re.compile(name))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def type_in(field, text):
    """With real keys, over whatever the field holds."""
    field.click()
    field.page.keyboard.press("ControlOrMeta+a")
    field.page.keyboard.press("Delete")
    field.page.keyboard.type(text)


def notice(page):
    return page.locator("#notice")


def lose_reply(page, address, method="POST"):
    """The next such request reaches the studio, and its reply never gets back."""

    def lose(route):
        if route.request.method != method or lost:
            return route.fallback()
        lost.append(route.fetch())
        return route.abort()

    lost = []
    page.route(address, lose)


def press_slowly(page, name, changing):
    """Holds the mouse button down until the text of `changing` has changed twice."""
    button(page, name).hover()
    page.mouse.down()
    for _ in range(2):
        expect(changing).not_to_have_text(changing.text_content())
    page.mouse.up()
