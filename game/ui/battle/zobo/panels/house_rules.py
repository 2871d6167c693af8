"""The options of a grid fight that differ from the rulebook's, in words."""

from game.scenario.scenario import Scenario
from game.scenario.validate.models import OptionsModel
from game.ui.kit.page import Passage
from systems.core.text import titled


def house_rules(scenario: Scenario) -> list[Passage]:
    options: OptionsModel = dict(scenario.header)["options"]
    rules = []
    for name, field in type(options).model_fields.items():
        value = getattr(options, name)
        if value != field.get_default(call_default_factory=True, validated_data={}):
            extra = field.json_schema_extra
            meanings = extra.get("meanings") if isinstance(extra, dict) else None
            shown = ", ".join(map(str, value)) if isinstance(value, list) else value
            said = meanings.get(value) if isinstance(meanings, dict) else None
            text = said or f"{(field.description or '').partition('. ')[0]}: {shown}"
            rules.append(Passage(str(text), lead=titled(None, name.replace("_", "-"))))
    return rules
