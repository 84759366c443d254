"""What a learner's first calls import."""

import subprocess
import sys

from lrhelpers.course import lessons


def test_progress_on_saved_lessons_does_without_the_slow_validator(tmp_path):
    lessons.copy(tmp_path)
    code = "import sys, lrhelpers as lr; print(len(lr.progress()), 'nbformat' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"1", b"False"], done.stderr
