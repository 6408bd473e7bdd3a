"""What the editor calls a key."""

from flxgate.text.identifiers import friendly

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_TITLES = {
    **{word: str(digit) for digit, word in enumerate(_DIGITS)},
    **{f"NumPad{word}": f"Num {digit}" for digit, word in enumerate(_DIGITS)},
    "Add": "Num +",
    "Subtract": "Num -",
    "Multiply": "Num *",
    "Divide": "Num /",
    "Decimal": "Num .",
    "BackSpace": "Backspace",
    "LeftControl": "Left Ctrl",
    "RightControl": "Right Ctrl",
    "LeftCommand": "Left Cmd",
    "RightCommand": "Right Cmd",
    "MouseScrollUp": "Mouse Wheel Up",
    "MouseScrollDown": "Mouse Wheel Down",
}


def key_title(name: str) -> str:
    return _TITLES.get(name) or friendly(name)
