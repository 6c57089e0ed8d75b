"""Looking up the other names of forbidden subjects."""

from collections import defaultdict
from collections.abc import Sequence

from skywave._language.other_names import as_initials, initials_of, name_key
from skywave._lore.page import PageSummary
from skywave._station.dj import Dj


def names_of(page: PageSummary) -> tuple[str, ...]:
    return (page.name, *page.facts.aliases, *page.facts.other_names)


def knowing_other_names(dj: Dj, pages: Sequence[PageSummary], more: Sequence[str] = ()) -> Dj:
    """A subject may be given by any of its names. A page of that title comes before one that only goes by it.

    Secret, later and excluded pages count too: what they call a subject gives it away just the same.
    """
    if not (subjects := (*dj.knowledge.forbidden, *more)):
        return dj
    titled, called = defaultdict(list), defaultdict(list)
    for page in pages:
        for key in {name_key(page.name), name_key(page.title)}:
            titled[key].append(page)
        for name in names_of(page)[1:]:
            called[name_key(name)].append(page)
    found = dict(dj.other_names)
    for subject in subjects:
        key = name_key(subject)
        own = titled.get(key) or called.get(key) or _with_initials(as_initials(subject), pages)
        names = (name for page in own for name in (*names_of(page), *sorted(initials_of(page.name))))
        found[subject] = tuple(dict.fromkeys(name for name in names if name_key(name) != key))
    return dj.model_copy(update={"other_names": found})


def _with_initials(letters: str, pages: Sequence[PageSummary]) -> list[PageSummary]:
    """Only where they leave no doubt."""
    found = [page for page in pages if letters in initials_of(page.name)] if len(letters) > 2 else []
    return found if len({page.name for page in found}) == 1 else []
