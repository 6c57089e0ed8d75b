"""The commands' advice, as the pages word it."""

import ast
import re
from pathlib import Path

import skywave
from tests.support.browser import visit

SOURCE = Path(skywave.__file__).parent
NEVER_ON_A_PAGE = ("_cli", "_radio/flashing", "_radio/simulator", "_audio/export", "_studio")
# What no field or button can do.
ONLY_IN_A_TERMINAL = re.compile(
    r"skywave (flash|init|log|dj rename|lore recheck|music edit|request --list|world draft\n).*"
    r"|skywave generate .*(--redo-from|--start).*|--title, .*"
    r"|skywave music add.* --encoding.*|--checkpoint-dir|--left-out|--list-voices"
)
COMMAND_OR_FLAG = re.compile(r"skywave [a-z]|(?<![\w-])--[a-z]|Ctrl-C")
REWORD = """async (texts) => {
    const { inPageWords } = await import("/js/wording.js");
    return texts.map((text) => inPageWords(text));
}"""


def texts_in(node):
    """Every string but the docstrings, with X for whatever is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def test_no_advice_names_a_command_or_flag_that_a_page_has_a_control_for(page, live):
    advice = [
        text
        for path in SOURCE.rglob("*.py")
        if not path.relative_to(SOURCE).as_posix().startswith(NEVER_ON_A_PAGE)
        for text in texts_in(ast.parse(path.read_bytes()))
        if COMMAND_OR_FLAG.search(text)
    ]
    visit(page, live, "radio")
    worded = dict(zip(advice, page.evaluate(REWORD, advice), strict=True))
    assert worded["See: skywave music list"] == "See under Music, on the Station page."
    left = [text for text in worded.values() if COMMAND_OR_FLAG.search(ONLY_IN_A_TERMINAL.sub("", text))]
    assert left == [], "Give each a row in wording.js."
