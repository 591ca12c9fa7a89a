"""What a quiz may hold. docs/limits.md lists the same figures."""

MAX_FILE_BYTES = 100 * 2**20
MAX_SOURCE = 20_000_000
"""Characters in a quiz file."""
MAX_ITEMS = 20_000
MAX_TEXT = 50_000
"""Characters in one text, such as a prompt, or in one settings block."""
MAX_SETTINGS_DEPTH = 10
MAX_FORMULA_PARTS = 400
MAX_IMAGE_BYTES = 20 * 2**20
MAX_PIXELS = 64_000_000
MAX_SVG_DEPTH = 100
MAX_PAGES = 500
