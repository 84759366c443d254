"""The docs' examples run, their links lead somewhere, and the reference is complete."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import lrhelpers as lr

ROOT = Path(__file__).resolve().parent.parent
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if "```python" in text])
def test_examples_run(name, tmp_path):
    script = tmp_path / "example.py"
    blocks = re.findall(r"```python\n(.*?)```", TEXTS[name], re.DOTALL)
    script.write_text("\n".join(blocks), encoding="utf-8")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = PAGES[name].parent / (file or name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", sorted(set(lr.labs.__all__) - {"Lab", "large_type"}))
def test_the_reference_lists_each_labs_controls(name):
    lab = getattr(lr.labs, name)()
    controls = ", ".join(f"`{control}`" for control in lab.controls)
    lab.close()
    assert re.search(rf"\| `{name}` \| \d\d \| {controls} \|", TEXTS["reference.md"])
