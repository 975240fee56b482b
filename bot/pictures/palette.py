"""The colours that maps and charts share."""

PANEL, TEXT, QUIET = "#1c2128", "#f2f5f8", "#b4bdc8"  # a picture's background, and text on that
TRACK = "#2b323c"  # behind a bar
BLUE, AMBER = "#6cacf7", "#ffc857"  # colour-blind eyes tell these apart
