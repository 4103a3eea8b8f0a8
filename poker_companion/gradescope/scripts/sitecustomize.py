"""Python imports this as it starts. In a student's process it gives up root, before any of their code is read.

bubblewrap cannot work in Gradescope's containers, so there the files' own permissions keep the solution secret.
"""

import os
import sys

NOBODY = 65534

# The grader sets POKERLIB_GRADER for students' processes alone, and gives each a scratch folder as IPYTHONDIR.
if sys.platform == "linux" and "POKERLIB_GRADER" in os.environ and os.getuid() == 0:
    try:
        scratch = os.environ["IPYTHONDIR"]
        os.chown(scratch, NOBODY, NOBODY)
        os.environ["HOME"] = scratch
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    except (OSError, KeyError):
        os._exit(1)  # Python would report an exception here, and then carry on as root.
