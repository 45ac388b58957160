"""The stated limits on input. Past them, input is refused."""

MAX_ROWS = 2_000_000
MAX_FILE_BYTES = 500_000_000
# A sixth power of this, squared and summed over every row, still fits in float64.
MAX_COORDINATE = 1e24
MAX_WEIGHT = 1e100
MAX_DEGREE = 6
MAX_ALPHA = 1e6
MAX_LAMBDA = 1e12
MAX_HOLDOUT = 0.9
MAX_FOLDS = 10_000
MAX_SEED = 2**31 - 1
MAX_STEPS = 10**15
MAX_TERMS = 200
MAX_CLASSES = 12
MAX_PARAMETERS = 1_200  # classes × (terms + 1)
MAX_LEVELS = 50
MAX_CELLS = 60_000_000  # points × terms
# Such a table takes 640 MB as text.
MAX_SAVED_BYTES = 1_000_000_000
# A notebook with its pictures.
MAX_CODE_FILE_BYTES = 50_000_000
MAX_TYPED_CODE = 50_000  # characters
