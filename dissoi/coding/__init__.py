"""The frame in the analyst's hands: edited, taught, audited and tabulated."""
