"""`make messages`: brings the Norwegian catalogues in line with the messages in the source."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).parents[1] / "service/tjueen"
SOURCES = {
    "messages": ([("**.py", "python")], {"say": None, "text": None}),
    "page": ([("**.js", "javascript"), ("**.html", "jinja2")], {"t": None, "_": None}),
}


def catalogue_path(domain):
    return PACKAGE / f"wording/locale/nb/{domain}.po"


def messages_in_source(domain):
    methods, keywords = SOURCES[domain]
    found = extract_from_dir(
        PACKAGE, methods, {"**.js": {"template_string": "true", "parse_template_string": "true"}}, keywords
    )
    return list(dict.fromkeys(message for _, _, message, _, _ in found))


def update(domain):
    catalogue = polib.pofile(str(catalogue_path(domain)), wrapwidth=120)
    known = {entry.msgid: entry for entry in catalogue}
    catalogue[:] = [known.get(message) or polib.POEntry(msgid=message) for message in messages_in_source(domain)]
    catalogue.save()
    for entry in catalogue.untranslated_entries():
        print(f"{domain}.po lacks: {entry.msgid}")


if __name__ == "__main__":
    for name in SOURCES:
        update(name)
