"""The retrocoach command: Click declarations only. The work is done in the other folders."""

import gc

# The libraries make a million objects that never become garbage, so look for it less often. It is set
# here, before the first of them is imported.
gc.set_threshold(50_000, 1)
