import re
import subprocess
import sys


def test_the_examples_run(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 5
    done = subprocess.run([sys.executable, "-c", "\n".join(blocks)], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "Converged after" in done.stdout


def test_the_optional_packages_are_not_needed():
    script = """
import sys
sys.modules.update(sklearn=None, torch=None, onnx=None, IPython=None)
from mlpviz import *
print(Trainer("xor").run().network.predict([[0, 1], [1, 1]]))
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False).stdout == "[1 0]\n"
    )
