"""The colours of every figure and widget: Okabe and Ito's set, which colour-blind readers can tell apart."""

BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BROWN, YELLOW, GREY = PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
    "#8c6d31",
    "#c9b800",
    "#8a8a8a",
)

#: Lines differ in their dashes too, for a reader who sees no colour.
DASHES = ("-", "--", "-.", ":")
