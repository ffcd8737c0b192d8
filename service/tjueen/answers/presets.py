"""The answers to /presets and /health."""

from typing import Annotated

from tjueen.answers.shape import Answer, EchoedRules, doc, spell_cards
from tjueen.engine.table.cards import PACKS
from tjueen.engine.table.pay_tables import STANDARD_PAY_TABLES
from tjueen.engine.table.presets import PRESETS
from tjueen.wording.language import Translator
from tjueen.wording.rules import PRESET_WORDS


class Preset(Answer):
    """A named set of table rules."""

    name: Annotated[str, doc("What to send as `rules.preset`.", PRESETS)]
    title: Annotated[str, doc("The name to show to people.")]
    description: Annotated[str, doc("What sets these rules apart.")]
    cards: Annotated[list[str], doc("The cards of one pack. A shoe is `rules.decks` of these, shuffled.")]
    rules: EchoedRules


class Presets(Answer):
    """All the presets."""

    presets: Annotated[list[Preset], doc("The presets, `standard` first.")]
    pay_tables: Annotated[
        dict[str, dict[str, str]], doc("By side bet and line, the odds wherever `rules.pay_tables` gives no others.")
    ]


class Health(Answer):
    """A sign of life."""

    status: Annotated[str, doc("Always `ok`.")]


def build_presets(say: Translator) -> Presets:
    presets = []
    for name, (title, description) in PRESET_WORDS.items():
        rules = PRESETS[name]
        cards = spell_cards(PACKS[rules.pack])
        presets.append(Preset(name=name, title=say(title), description=say(description), cards=cards, rules=rules))
    return Presets(presets=presets, pay_tables=dict(STANDARD_PAY_TABLES))
