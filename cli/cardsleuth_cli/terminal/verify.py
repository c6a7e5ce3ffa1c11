"""Which checks ran, and whether the engines agreed."""

import json

from cardsleuth import EngineCheck, Verification
from cardsleuth.model.phrases import counted, listed
from cardsleuth_cli.present.views import warned, whose
from cardsleuth_cli.terminal.drawing import draw
from cardsleuth_cli.terminal.screen import Screen


def show_verification(verification: Verification) -> None:
    screen = Screen()
    draw(screen, whose(verification.view))
    screen.say()
    for check in verification.checks:
        name, engines = (f"{check.name.capitalize()}: ", "bold"), listed(check.results)
        if check.agree:
            screen.say(name, f"{engines} ", ("agree", "green"), _agreed(check), hang=2)
        elif check.ran:
            screen.say(name, f"{engines} ", ("DIFFER", "bold red"), ". This is a bug.")
            for engine, result in check.results.items():
                screen.say(f"{engine}: {json.dumps(result)}", indent=2, hang=2)
        else:
            screen.say(name, "not compared.")
        for engine, cause in check.skipped.items():
            screen.say(f"{engine} did not run. {cause}", indent=2, hang=2)
    draw(screen, warned(verification.view.warnings))
    screen.show()


def _agreed(check: EngineCheck) -> str:
    result = next(iter(check.results.values()))
    if check.name == "counts":
        return f" on {counted(result['worlds'], 'world')}, and on every card's count."
    if check.name == "flips":
        return f": {listed(f'{slot} is {card}' for slot, card in result.items()) or 'none'}."
    return "."
