"""The numbers that shape a frame, its counts, quotes and pairs.

docs/quality.md says what is lost without each of the chosen ones.
"""

# Chosen by measurement.
LETTERS = 5  # in a run of a word's spelling
SPELLING = 0.7  # its weight beside a clause's meaning
WORDS = 2.0  # the weight of its words' own meanings, were one word in every answer
NEAR = 0.11  # the least cosine of a clause with the centre that it joins
WOBBLE = 0.5  # that cosine is higher by this over the root of the number of answers
SURELY_NEAR = 0.5  # a cosine that is always enough
SAME_SUBJECT = 0.1  # the mean cosine at which two clusters of clauses join
COVERED = 0.75  # the share of the clauses that a frame's subjects hold, unless its size is given
SAME_POINT = 0.35  # the cosine from which two centres, pairs or texts say much the same
BREVITY = 0.1  # the power of its length that counts against an example
FULLNESS = 0.3  # and for a quote
SURE = 6.0  # the doubt of a plain contradiction
ON_SUBJECT = 0.5  # the cosine of the encoder's own vectors for two texts on one subject
HIDDEN = 6  # matches to refuse for each plain contradiction
SAME_WORDS = 0.75  # the cosine of two sets of words that a negation turns into a denial
NAMING_WORDS = 2  # an example this short only names a subject
SHORTLIST = 2  # the candidates that the judge reads for one place
SURE_SIDE = 0.7  # the least P(side | document) of a quote
ESSAY = 10  # sentences

# Bounds on time, memory and a reader's patience.
SUBJECTS = 12, 30  # the fewest and the most to look for, unless a frame's size is given
MOST_WORDS = 120_000  # that the encoder reads
MOST_CLUSTERED = 3000  # clauses
ALL_JUDGED, FEWEST_JUDGED = 600, 200  # sentences whose matches the judge reads
MOST_PROPOSALS = 120  # pairs that it reads
MOST_NODES = 200  # a side, in one walk
