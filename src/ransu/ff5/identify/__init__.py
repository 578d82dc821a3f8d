"""Finding the generator's state from what a player saw. See docs/ff5-identify.md.

`notes` reads what was jotted down into clues, and `matching` holds them against what a fight or a
bare action shows. `Inquiry` puts the two together:

    inquiry = Inquiry(setup)
    finding = inquiry.find(inquiry.read("Haste, Libra, Sleep, Attack, Bear Hug blocked"))
    battles = [candidate.moment.battle for candidate in finding.candidates]
"""
